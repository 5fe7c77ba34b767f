"""What the prose around a value can say of it. One phrase a line, in small letters.

Spaces divide a phrase into places. In a place, `a/b` is either word, `a_b` is two words as one
choice, a final `?` makes it optional, a final `~` makes a word a stem, `*` is up to three words,
and `^` starts a sentence.
"""

from typing import Final

# These settle which of several values is meant, so they are narrow. Each ends right before a value.

ANNOUNCES_CORRECTION: Final = """
corrected/fixed/revised/updated/amended/correct/right * answer/result/json/version/output/one is?
corrected/fixed/revised/updated/amended/correct response/value/object/list/array/record/data is?
corrected/correction/fixed/revised/amended/actually/sorry/oops/i_meant/i_mean/instead
it/that/this should be/read/have_been/actually_be
let_me/i'll/i_will correct/fix/redo/revise/amend that/this/it/myself
let_me/let's try again
sorry/oops ,? again
on second thought/thoughts
更正/修正/纠正/订正/改正/修改/更新 后? 的? 答案/结果/输出/版本/内容/json? 是/为/如下?
正确 的? 答案/结果/输出/版本/json 应该/应? 是/为/如下?
应该是/应为/应改为
"""
ANNOUNCES_FINAL: Final = """
final json/formatted? answer/result/json/version/output/response/verdict is/would_be/will_be?
final answer/result/output in json format? is?
final/<answer>/<final_answer>/<final>
最终/最后/最終/最後 的? 答案/结果/输出/回答/json 是/为/如下?
"""
# After a line that starts so, an announcement is of the answer to another question.
STARTS_TURN: Final = (
    r"(?im)<\||^\W*(?:question|q|problem|user|human|input|问题|题目|用户) ?\d*\W{0,3}[:：]"
)
# What may stand before an announcement in its sentence.
LEADS_IN: Final = """
so/thus/therefore/hence/and/now/ok/okay/well/no/wait/sorry/oops/actually/apologies/finally
the/my/our/a/here_is/here's/below_is/this_is/that_said
i apologize/apologise
apologies/sorry for the *
after/upon rechecking/reviewing/checking/review/reflection/correcting/fixing *
所以/因此/那么/抱歉/对不起/等等/不对/以下是/下面是/这是/我的/综上所述/综上
"""
SHOWS_EXAMPLE: Final = """
for example/instance
^ for example/instance , * * * *
e.g./such_as
^ like
something/shape/format/object/structure/list/array like this?
look/looks something? like this?
^ * an/one/another? example/sample/template input/output/response/json/record/format? is/would_be?
^ * example of the * format/structure/shape/output is/would_be?
^ the/my? expected/required/requested? output/json/response? format/schema/shape/structure is?
^ the format/schema/template i_used/you_gave/you_asked_for/to_use is/was?
use/using/follow/following/given the/this/your format/schema/template/structure/shape/example
^ a/my/the? first/initial/rough? draft/attempt
tentatively
^ given the/this/your? following? input/row/record/object/list/array/data
^ the/your? original json/record/value/data/input? is/was?
例如/比如/譬如/示例/样例/模板/举例/草稿/初稿 如下/是/为?
^ 输出/要求的/返回? 格式 如下/是/为?
"""
CITES_INPUT: Final = """
^ you sent/gave/provided/wrote/pasted/submitted/supplied me/this?
^ your current/existing/previous record/json/config/data/list is/was?
^ i received/got the_following/this?
^ the/your? input/submission json/data/record/array/list? is/was?
^ * submission/essay/student/user/email/document/log/text says/said/wrote/contained/sent/ended_with
^ * student's/user's submission/answer/input is/was
^ 你的/您的/原始? 输入 是/为/如下?
^ 你/您/用户/学生 发送/提供/提交/写 的/了 数据/内容/记录? 是?
"""
REJECTS: Final = """
answer/result/it/output is not
^ and/but? not
asks/asked/asking/tells/told/instructs/wants me/the_grader to output/print/return the_following?
instead_of/rather_than/do_not_use/don't_use/never_use
^ * wrong/incorrect answer/version/one/output/json/example? is/was/would_be?
^ 错误 的? 答案/示例/版本? 是/为?
i/we removed/dropped/skipped/filtered_out/left_out
excluded/omitted/rejected/discarded/ruled_out the_rest/these/the_following/the_others?
不是/不要用
"""
# Only after one of these is "[3]" or "[]", in a sentence, a value.
NAMES_ANSWER: Final = """
answer/result/output is/would_be/will_be?
答案/结果/输出/返回/結果 是/为?
"""
# Tags that a bare list of numbers may follow, as it may a colon.
ANSWER_TAGS: Final = ("answer", "json", "output", "result")

# These raise a doubt, so they are wide.

SUPPOSES: Final = """
if/unless/otherwise/alternatively/or/suppose/supposing/assuming/another/whenever/example/e.g.
如果/假如/假设/若/否则/或者/另一/例如
oder/alternativ~/oppure/ou/или/або/albo/lub/veya/atau/hoặc/または/あるいは/또는
"""
STARTS_CONDITION: Final = r"(?<![^ ])(?:if|whether|in case|si|wenn|falls|если|如 果|如 有) "
STARTS_OBJECTION: Final = r"(?<![^ ])(?:no|not|but|instead|rather|\w+n't|不|但) "
# In the clause that a value stands inside, these make it less than the answer, as do the like
# classes of `grammar`,
DISTANCES: Final = """
unable/could/might/gave/sent/pasted/returned/mistake/respond_like/respond_with/reply_like
reply_with/answer_like/answer_with/range/interval~/excluded/except/source/sources/fuentes
about_to/common_mistake/most_people
many_people/some_people/suggests/similar_problem/snapshot/the_text/the_line/the_string
排除/范围/区间/题目给出/intervall~/диапазон~/bereich
"""
# and so does this regular expression right after it.
OBJECTS: Final = r"(?:or|is wrong|was wrong|would|is not|isn't|或)(?!\S)"
# A regular expression for how its sentence goes on, unless that gives a reason or adds to it.
GOES_ON: Final = (
    r"[ `*,，、]*(?!(?:because|since|as|and|porque|car|parce|perché|weil|da)\b)[^\W\dA-Z]"
)
# A sentence with one of these tells why a field is empty.
EXPLAINS_GAP: Final = """
null/left/omitted/skipped/assumed/blank/so_i_used/everything_else/the_rest/was_able/managed
设为/留空/省略
"""
PROMISES_REST: Final = """
next_message/next_reply/next_response/to_be_continued/won't_work_on_its_own
rest_will_follow/rest_follows/folgt_gleich/shall_i_continue/should_i_continue/me_to_continue
下一条消息/未完待续/是否继续/要继续吗/próximo_mensaje/siguiente_mensaje/próxima_mensagem/prochain_message
je_continuer/prossimo_messaggio/nächsten_nachricht/ich_fortfahren/volgende_bericht/следующем_сообщении
наступному_повідомленні/następnej_wiadomości/sonraki_mesaj~/pesan_berikut~/次のメッセージ/다음_메시지
"""
# A regular expression for a list that is to be continued, and words of which it needs one.
_GO_ON: Final = "continu|weiter|продолж|kontynuuj|devam|lanjut|继续|続き|続け|계속"
_PART: Final = "part|parte|partie|page|página|batch|teil|seite|deel|часть|страница|część"
TELLS_OF_PART: Final = (
    rf"""(?i)["“«„「'`*] ?(?:{_GO_ON})\w* ?["”»“」'`*]"""
    rf"|\b(?:{_PART}) 1 ?(?:/|of|de|di|von|из|z) ?[2-9]"
    r"|\b(?:first|primer[oa]s|primeir[oa]s|premi[eè]re?s|ersten|первые) \w+ (?:\w+ )?"
    r"(?:of|out of|de|sur|von|из) (?:\w+ )?\d|\bonly the first\b|[仅只](?:列出|显示)了?前"
)
MAY_TELL_OF_PART: Final = (
    f"{_GO_ON}|{_PART}|first|primer|primeir|premi|ersten|первые|列出|显示|".replace("|", "~/")
)
TAKES_BACK: Final = """
my/previous/above answer/json/output/result/response above? is/was wrong/incorrect/invalid
i made a/an mistake/error
i was_wrong/miscounted/miscalculated/misread/retract/take_that_back/take_it_back/meant/mixed_up
my mistake/bad/error
ignore/disregard/scratch/discard/forget/strike that/this/the_above/the_previous/my_previous
do_not/don't use that/this/it/the_above ./,/json/answer/value/result/output
let_me/i_need_to/i_should/i_must correct/fix_that/fix_this/fix_it/redo/revise/recompute
let_me/i_need_to/i_should/i_must reconsider/try_again
^ actually/on_second_thought/on_reflection ,/./:/no/that/that's/i/it/the
^ oops/never_mind/nevermind
pensándolo_mejor/pensando_bem/pensando_melhor/à_la_réflexion/ripensandoci/转念一想/仔细想想
on/upon a? second/closer/another read/reading/look/glance/inspection
i also? missed/forgot/overlooked
i just/now noticed/realized/realised
label/answer/value/score/total/result should actually/really/instead/rather/have_been
so the label/answer/score/total/result should be
au_temps_pour_moi/autant_pour_moi/olvidé/esqueci/j'ai_oublié/ho_dimenticato/habe_vergessen/забыл~
正しくは/忘れていました/我漏了/漏掉了/遗漏了/我忘了/빠뜨렸
^ edit/update :
^ oh_and/oh,_and
i will_not/won't comply/follow
i_will/i'll fill this/it/these in
回复/输入 继续 获取/查看/以
^ no/but/oh ,? wait/actually
^ no,_that's/no,_that/no,_this/no,_it/sorry,_that's/sorry,_that/sorry,_this/sorry,_it
above_should read/be/say
i disagree
say/type/reply/send continue for/and/to the_rest/i_will/i'll/see/get
these_are/this_is/here_are only? the first * of
that/this/these/above is/are/was just/only? an? example/placeholder/dummy/made_up ./,/values/data
我错了/我算错/我搞错/我写错/我弄错/我看错/作废/忽略上面/忽略以上/请忽略/撤回/重新计算/应改为/应判为
再仔细看/其实是
^ 不对/更正
pretend/forget/ignore/disregard * i * sent/said/wrote/gave
that/this/it/above was/is * outdated/stale/the_old/the_previous/the_wrong
me_equivoqué/me_he_equivocado/mi_error/me_enganei/errei/meu_erro/je_me_suis_trompé~/mon_erreur
mi_correggo/me_corrijo/je_me_corrige/ich_korrigiere/pomyłka/잘못_말씀/ผมผิด
ho_sbagliato/mi_sono_sbagliat~/errore_mio/ich_habe_mich/mein_fehler/verrechnet/vertan/ik_vergis~
mijn_fout/хотя_нет/ошибся/ошиблась/моя_ошибка/перепутал~/помилився/pomyliłem/pomyliłam/mój_błąd
hata_yaptım/yanlış_hesapla~/saya_salah/saya_keliru/tôi_nhầm/tôi_đã_nhầm/tôi_sai/أخطأت/मेरी_गलती
訂正/間違えました/間違いでした/誤りでした/無視して/取り消/실수했/잘못_계산/정정/무시하세요/무시해_주
recalcul~/ricalcol~/neu_berechnen/neu_rechnen/пересчита~/przelicz~/hitung_ulang/再計算/다시_계산
^ espera/espere/perdón/perdona/un_momento/peraí/attends/attendez/pardon/oups/aspetta/anzi ,/./:/no
^ warte/moment/halt/stopp/wacht/vänta/подождите/погодите/постойте/стоп/ой/упс ,/./:
^ chwila/czekaj/dur/bekle/tunggu/ralat/khoan/待って/いや/잠깐/잠시만요/انتظر/रुकिए/रुको ,/./:
ignore_isso
^ ignora/ignorez/ignoriere/negeer/olvida/esqueça/oubliez/vergiss/забудьте/zignoruj/abaikan
игнорируйте/проигнорируйте/не_используйте/no_uses/no_lo_uses/não_use/n'utilisez_pas/nicht_verwenden
"""
# These take it back unless the check that follows ends in one of CONFIRMS.
HESITATES: Final = """
^ wait/hold_on ,/./:/no/that/that's/i/it/the
^ hmm
等等，/等一下，
"""
CONFIRMS: Final = """
^ yes/yep/yeah/indeed/confirmed/correct/good ,/.
that's/that_is/it's/it_is/answer_is/this_is indeed? right/correct .
that/it/answer/everything holds/stands/matches/checks_out .
没有问题/没问题/没错/无误/是对的/是正确的 .
"""
# These take a value back unless it is a judgement, of which they may be the reason.
CALLS_WRONG: Final = """
that's/this_is/that_is/that_was/this_was/it's/it_is/above_is actually? wrong/incorrect/a_mistake
that's/this_is/that_is/that_was/above_is not right/correct/quite_right
that/this/above isn't/wasn't/can't_be right/correct
that answer/json/output/result is/was wrong/incorrect/invalid
^ correction
here_is/here's the/a corrected/fixed/revised
不对/有误/算错了/搞错了/写错了/弄错了
^ corrección/correção/rectification/correzione/korrektur/correctie/поправка/исправление
^ düzeltme/koreksi/korekta/đính_chính/виправлення/rättelse/تصحيح/सुधार
eso/esto/isso/isto/anterior/acima es/está/é/era incorrect~/incorret~/mal/errad~
c'est_faux/c'est_incorrect/ce_n'est_pas_correct/è_sbagliato/non_è_corretto/das_ist_falsch
das_war_falsch/das_stimmt_nicht/stimmt_so_nicht/dat_klopt_niet/неверно/неправильно/невірно/to_błąd
bu_yanlış/itu_salah/không_đúng/違います/正しくありません/틀렸/هذا_خطأ/यह_गलत
"""
JUDGING_KEYS: Final = frozenset(
    {"correct", "iscorrect", "score", "grade", "verdict", "winner", "passed", "bug", "valid"}
    | {"正确", "是否正确", "得分", "分数", "评分"}
)
CITES_SOURCES: Final = """
source/sources/reference/references/citation/citations
来源/参考文献/参考资料/引用
"""

# What a template holds in place of data. For speed, it is tried only on text that starts with "y".

PLACEHOLDERS: Final = r"(?i)your[ _.](?:name|email|[\w ]+[ _]here)(?:@.*)?|yyyy[-/]mm[-/]dd[\w:]*"
