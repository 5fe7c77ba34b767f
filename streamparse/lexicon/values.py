"""Words that the reader meets inside a value."""

from typing import Final


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A bare value that starts with one of these is not data.
TYPE_NAMES: Final = _words(
    "string str number int integer float double decimal boolean bool object dict array list any "
    "date datetime enum optional uuid varchar cadena entero booleano chaîne entier booléen "
    "zeichenkette ganzzahl stringa строка число 字符串 整数 数字 布尔值 文字列 数値 문자열 정수"
)
AND_SO_ON: Final = _words("etc and usw 等 等等 など 등 ฯลฯ")
# True, false and null in other languages.
FOREIGN_LITERALS: Final = _words(
    "vrai faux wahr falsch verdadero verdadeiro vero falso nulo nula nullo waar onwaar prawda "
    "fałsz doğru yanlış benar salah đúng истина ложь 真 假 偽 空 无 なし 참 거짓 없음 "
    "sant falskt falsk usant sandt tosi epätosi igaz hamis pravda nepravda adevărat правда істина "
    "хибність αληθές ψευδές صحيح خطأ נכון सत्य असत्य จริง เท็จ 無 空值"
)
# These may be too, if the writer has put other words in quotes.
YES_AND_NO: Final = _words(
    "yes no ja nein nee nej nei oui non sí si sì sim não nao tak nie ano ne evet hayır ya tidak "
    "có không kyllä ei igen nem да нет так ні ναι όχι نعم لا כן לא हाँ नहीं 是 否 はい いいえ 예 네 "
    "아니오 아니요 keine kein keiner nichts aucun aucune rien ninguno ninguna nada nenhum nenhuma "
    "nessuno nessuna niente geen brak yok ingen"
)

# Patterns for a whole bare value.
TITLE: Final = r"[A-Z][a-z]+ (?!(?:of|from|in|with|between|value|here)\b).+"  # Double room
BARE_PLACEHOLDER: Final = (
    r"(?i)(?:insert|enter|your)[ _].*|.*(?: goes |_)here|todo|xxx+|yes/no|.* or .*"
)

# Patterns for a comment that says that data is left out: wherever it stands,
LEFT_OUT: Final = (
    r"(?i)\A\W{0,8}(?:etc\b|and so on\b|more \w{1,20}\W{0,8}\Z)"
    r"|\A(?:\W{0,8}|[0-9].{0,40} )(?:omitted|truncated|snip|continue[sd])\W{0,8}\Z"
    r"|\b(?:more to (?:come|follow)|many more|for brevity|follows? the same)\b"
    r"|\b[0-9]{1,9} (?:more|others)\b(?! than)|省略|[以依][此次][类類]推|以下略|中略|생략"
    r"|\b(?:ausgelassen|weggelassen|gekürzt|omitid[oa]s|omis(?:es)?|omess[ie]"
    r"|weggelaten|опущен[ыо])\b"
    r"|\b(?:rest|others|(?:everything|all) else|(?:other|remaining) \w{1,20}s)\b.{0,40}"
    r"\b(?:unchanged|the same|identical|as (?:is|before|above)|omitted|not shown|left out)\b"
    r"|(?<!\bno )\b(?:more|other|remaining|additional|rest of) (?:\w{1,20} ){0,2}"
    r"(?:(?:item|entrie|field|row|record|element|object|key|result|propertie)s\b|here\b|\.\.\.|…)"
)
# on a container that has just closed,
CUT_SHORT: Final = (
    r"(?i)\b(?:omitted|truncated|shortened|abbreviated|partial|incomplete|too many|not shown"
    r"|same as|unchanged|only the first|first \w{1,9} (?:only|of|shown)|[0-9] (?:más|mais))\b"
)
# and beside the last member, where a further one could follow.
MORE: Final = (
    r"(?i)同上|(?<!\bno )\b(?:more|others?|remaining|additional|further|rest|etc"
    r"|so on|go(?:es)? (?:on|here)|continue[sd]?|repeat|same|similar(?:ly)?|todo|omitted"
    r"|so forth|likewise|ditto|not shown|left out|skipped|follows?|full list|shortened"
    r"|abbreviated|missing|partial|incomplete)\b"
)
# A comment that says that a value only stands in for the real one.
STAND_IN_VALUE: Final = (
    r"(?i)\A\W{0,4}(?:(?:todo|unknown|please)\W{1,3}){0,2}(?:(?:just |only )?an? )?"
    r"(?:(?:placeholder|dummy|platzhalter)(?: value)?\b(?! \w)|fill (?:this )?in\b"
    r"|replace (?:this )?with\b|请替换|占位|заглушка)"
)
# At the start of a container's last comment.
AND_THE_REST: Final = (
    r"(?i)\W{0,4}(?:(?:and|und|et|y|и|och|og|oraz|dan|và)\s"
    r"|(?:up )?(?:to|through|until) (?-i:[A-Z0-9]))"
)
# "The rest", "others" and "and so on" in other languages.
THE_REST: Final = (
    r"(?i)其[他它余餘]|剩[余下]|更多|等等|同理|类似|後略|残り|その他|他[のはも]|以下同|以降"
    r"|など|続く|나머지|기타|이하 동일|등등|\b(?:usw|weitere[nr]?|restliche[nr]?|übrigen?"
    r"|andere[ns]?|(?-i:Rest) (?:bleibt|wie|un\w+)|más\Z"
    r"|demás|resto|restantes?|otr[oa]s|sucesivamente|reste|autres|ainsi de suite|outr[oa]s|demais"
    r"|por diante|altr[ie]|ecc|così via|rimanenti|overige|de rest|enz|остальн\w+|прочие|другие"
    r"|далее|т\. ?[дп]|osv|jne|itd|itp|atd|stb|dll|dst|κλπ)\b"
)
# "As it was", said of members that are not shown.
AS_BEFORE: Final = (
    r"(?i)\A(?:keep |leave |add )?(?:the |your |all )?(?:existing|previous|earlier) \w{1,20}s\b"
    r"|\b(?:\w{1,20}s (?:\w{1,9} )?unchanged|other \w{1,20}s as|without changes?|unverändert"
    r"|sin cambios|inchangée?s|inalterad[oa]s|invariat[ie]|без изменений)\b|保持不[变變]|変更なし"
)
# Signs of the languages whose words for that are above. Most English has one of these,
ENGLISH: Final = (
    r"(?i)\w{2}(?:[^aeiou]ed|ing|ly|'s)\b|\b(?:the|of|to|for|from|with|without|by|on|at|as|is|are"
    r"|was|be|has|not|or|if|it|its|this|that|per|can|may|must|should|will|when|only|any|all|each"
    r"|one|two|first|last|new|old|next|here|now|just|very|good|high|low|best|most|than|about"
    r"|between|default|optional|approx\w*|guess|unknown|value|field|item|entry|list|name|user"
    r"|number|comment|note|line|end|whether|flag|score|range|level|size|count"
    r"|(?:second|minute|hour|day|week|month|year)s?)\b"
)
# and most text in the others one of these.
OTHER_LANGUAGES: Final = (
    r"(?i)[\u3040-\u9fff\uac00-\ud7afыэ]|\b(?:der|die|das|den|dem|im|aus|von|für|nicht|ist|el|la"
    r"|los|las|del|de|en|por|para|según|le|les|du|des|par|pour|em|do|da|il|di|della|dal|het|van"
    r"|uit|in|по|из|в|на|для)\b"
)

# The end of a key whose value is a regular expression,
PATTERN_KEYS: Final = tuple(
    _words("pattern patterns regex regexes regexp muster patron patrón motif 正则表达式 正規表現")
)
# of one whose value may be,
SEARCH_KEYS: Final = ("find", "search", "match", "grep", "query", "filter")
# and of one whose value is a path or an account's name.
PATH_KEYS: Final = tuple(
    _words(
        "path paths file filename file_name dir directory folder cwd user username user_name "
        "account login server instance pfad ordner datei ruta carpeta archivo chemin dossier "
        "fichier caminho percorso benutzer usuario путь 路径 パス 경로"
    )
)

# Names of files and folders whose first letter makes an escape of a backslash before it.
FOLDERS: Final = _words(
    "temp tmp test tests testing tools templates tasks table tables text train training team tax "
    "new newfolder newfile node nodejs notes notepad notebooks nginx npm net network names nas "
    "backend backup backups bin build builds files fonts frontend raw release releases repo "
    "reports resources results textures taxes repos run runs report readme tool template "
    "translations"
)
