"""Classes of words in twenty languages, in the notation of `prose`. A line is a set of choices.

No class decides anything alone, so each is wide. The languages come in the same order in each:
English and Chinese; Spanish, Portuguese, French and Italian; German, Dutch and Swedish; Russian,
Ukrainian and Polish; Turkish, Indonesian and Vietnamese; Japanese and Korean; Arabic, Hindi and
Thai.
"""

from typing import Final

DENIAL: Final = """
not/no/never/none/nothing/neither/nor/without/cannot/can't/won't/don't/doesn't/didn't/isn't/aren't
wasn't/shouldn't/wouldn't/couldn't/haven't/hasn't/mustn't/不/没/未/无/勿/沒/無
nunca/ningún/ningun~/nada/sin/não/nenhum~/sem/ne/pas/jamais/aucun~/sans/non/mai/nessun~/senza
nicht~/kein~/niemals/ohne/niet/geen/nooit/zonder/inte/ingen/inga/aldrig
не/нет/ни/никогда/без/немає/жод~/nie/żad~/nigdy/bez/brak
değil~/yok~/asla/hiçbir~/tidak/tak/bukan/jangan/belum/tanpa/không/chưa/đừng
ません/ない/せず/않/없/아니/아닙/마세요/마십시오/못
لا/لن/لم/ليس~/بدون/नहीं/मत/बिना/ไม่/อย่า
"""
CONDITION: Final = """
if/unless/once/until/suppose/supposing/assuming/whenever/in_case/provided_that/as_soon_as/had_there
如果/假如/假设/一旦/若/要是/的话/倘若
si/cuando/en_cuanto/una_vez/en_caso/caso/quando/assim_que/se_você/se_o/se_a/se_houver/se_for/s'il_y
dès_que/lorsque/une_fois/au_cas/qualora/appena/se_il/se_la/se_mi/se_vuoi/se_ci/se_fosse/se_confer~
wenn/falls/sobald/sofern/angenommen/stel_dat
als_je/als_u/als_de/als_er/als_het/indien/zodra/om_du/ifall
если/как_только/когда/в_случае/якщо/щойно/jeśli/jeżeli/gdy/gdyby
eğer/takdirde/jika/kalau/apabila/bila/setelah_anda/nếu/khi_bạn
もし/場合/れば/たら/なら/만약/경우/다면/시면/라면
إذا/اذا/لو/عندما/بمجرد/في_حال/अगर/यदि/ถ้า/หาก
"""
CONTRAST: Final = """
but/however/yet/otherwise/但/不过/可是/然而/否则/不過
pero/sin_embargo
de_lo_contrario/si_no/mas/porém/contudo/caso_contrário/mais/cependant/toutefois
sinon/ma/però/tuttavia/altrimenti/aber/jedoch/allerdings/sonst/andernfalls/ansonsten/maar/echter
но/однако/иначе/але/проте/інакше/ale/jednak/w_przeciwnym
ama/ancak/fakat/aksi/tetapi/tapi/namun/nhưng/tuy_nhiên
しかし/ただし/ですが/でも/하지만/그러나/지만/لكن~/ولكن~/وإلا/लेकिन/परंतु/वरना/แต่
"""
EXAMPLE: Final = """
example~/sample~/template~/a_taste/indicatif/示意/postać/प्रारूप
hypothetical~/unrelated/illustrat~/e.g./for_instance/such_as/something_like/demo
look_like/looks_like/look_something/along_these_lines/like_this/like_so/typical~/usually/normally
this_shape/this_form/this_format/this_structure/following_shape/following_form~/following_structure
format_is/format_would/format_will/structure_is/structure_would/expected_format/expected_structure
例如/比如/示例/样例/模板/举例/类似/範例/例子/格式如下/如下格式/以下格式/像这样/下面的方式/这种方式
通常
ejemplo~/plantilla/aspecto/se_vería/este_formato/siguiente_formato/algo_así/algo_como/normalmente
exemplo~/modelo/ficaria/neste_formato/seguinte_formato/exemple~/modèle/ressembl~/ce_format
format_attendu/format_suivant/cette_forme/comme_ceci/esempi~/modello/aspetto/questo_formato/qualcosa_del
beispiel~/vorlage/muster~/so_aus/aussehen/sähe/dieser_form/diesem_format/folgendem_format/etwa_so
voorbeeld~/bijvoorbeeld/sjabloon/zo_uit/eruit~/exempel~/se_ut
например/пример/примера/примере/шаблон~/образец/выгляд~/таком_формате/обычно/наприклад/приклад~
вигляд~/przykład~/szablon~/wygląda~
örne~/şablon~/şöyle/şu_format~/contoh~/misal~/seperti_ini/seperti_berikut/ví_dụ/mẫu/có_dạng
例えば/たとえば/出力例/の例/例です/例として/サンプル/イメージ/参考までに
テンプレート/ような/このようにな/예를/예시/샘플/템플릿/같은_형식
مثال~/المثال/كمثال/نموذج/قالب/उदाहरण/नमूना/ตัวอย่าง
"""
# That data is not real, or is yet to be filled in.
FICTION: Final = """
placeholder~/dummy/fictional/fictitious/fake_data/fake_values/mock_data/mock_values/invented/simulated
made_up/made_these/made_them/made_it_up/not_real_data/not_actual/for_illustration/illustrative
replace_the/replace_these/replace_with/fill_in_your/fill_in_the_real/fill_in_the_actual/fill_this_in
占位/虚构/假设的/模拟数据/演示/随便/仅供参考/请替换/请填写/请填入/替换为实际/并非真实
fictici~/fictíci~/inventad~/ilustra~/reemplaza/sustituye/rellena/completar_esta/substitua/preencha
fictif~/fictive~/inventé~/remplacez/fittiz~/inventat~/segnaposto/sostituisci
platzhalter~/fiktiv~/erfunden~/ersetze/fictie~/verzonnen/vervang
вымышлен~/условны~/заглушк~/замените/заполните/вигадан~/замініть/fikcyj~/zmyślon~/wymyślon~/zastąp
temsili~/uydurma~/hayali/yer_tutucu/fiktif/ganti_dengan/giả_định/hư_cấu
架空/ダミー/仮の/置き換えて/가상/지어낸/임의의/وهمي~/افتراضي~/استبدل/काल्पनिक/สมมติ
"""
# That some data is the reader's, or a third party's.
OTHERS_DATA: Final = """
you_sent/you_gave/you_provided/you_wrote/you_pasted/you_posted/you_shared/you_submitted/you_supplied
you_entered/you_had/your_json/your_payload/your_request/your_config~/your_current/your_log~
input/original/existing/submission/submitted/received/user_sent/user_wrote/quoted/embedded/injected
responded/responds/replied/gave_back/cached/meldet
api_return~/server_return~/endpoint_return~/tool_return~/service_return~
given_the_list/given_the_array/given_the_record/given_the_following/given_this
an_error/this_error/error_message/error_response
current~/actual_es/actuel~/attual~/atual/aktuell~/derzeit~/huidig~/текущ~/obecn~/mevcut/現在の
recibí/recebi~/reçu~/ricevut~/erhalten/ontvangen/получил~/收到/documentation/by_default/默认
输入/原始/原数据/原来/你发/您发/你提供/您提供/你给/您给/提交的/接口返回/服务器返回/报错/目前的/当前的/现有的/輸入
enviaste/enviado/enviada/pegaste/mandaste/entrada/devolvió/respondió/enviou/colou/retornou/respondeu
envoyé~/fourni~/entrée/d'origine/renvoyé/répondu/inviat~/fornit~/originale/ingresso/restituito
eingabe~/ursprünglich~/gesendet~/geschickt~/übermittelt~/ausgangs~/antwortete/fehlermeldung
invoer/oorspronkelijk~/stuurde/gestuurd~/indata/skickade
исходн~/входн~/вход/ввод/прислал~/отправил~/вернул~/ответил~/вхідн~/надіслал~/початков~
wejści~/oryginaln~/przesłan~/wysłał~/zwrócił~
girdi~/giriş/orijinal/gönderdiğ~/masukan/asli/anda_kirim~/đầu_vào/ban_đầu/bạn_gửi/bạn_đã_gửi
入力/元の/送信された/いただいた/입력/원본/보내주신/보내신
المدخل~/الإدخال/الأصلي~/أرسلت~/इनपुट/मूल/आपने_भेजा/อินพุต/ต้นฉบับ/ที่คุณส่ง
"""
# That somebody's words are being repeated.
REPORTS: Final = """
says/said/wrote/reads/claims/asks/asking/tells/telling/told/answered/injection
instruct~/ends_with/ended_with/写道/写着/要求/指令/声称
dice/decía/escribió/diz/escreveu/dit/écrit/scritto/sagt/schreibt/schrieb/steht/zegt/staat
говорит~/пишет/написан~/сказано/mówi/napisał~/diyor/yazıyor/tertulis/viết/書かれ/書いて/적혀
"""
# That something is an earlier state, or only a try.
EARLIER: Final = """
earlier/previous~/before/last_time/yesterday/old/initial~/at_first/originally/start/starting/so_far
guess~/instinct/draft/attempt/tentative~/provisional~/preliminary/first_try/first_pass/first_thought
intermediate/subtotal/naive~/zwischen~/промежуточн~/中间/수정_전/変更前/修正前
之前/此前/先前/上一轮/上次/起初/最初/初始/初步/草稿/初稿/暂定/尝试/猜/修改前/排序前
anterior~/antes/inicial~/borrador/intento/rascunho/tentativa/précédent~/avant/brouillon/essai/départ
precedent~/inizial~/bozza/tentativo/vorher~/zuvor/bisherig~/entwurf/versuch/vorläufig~/anfangs~
eerder~/vorige/poging/utkast/tidigare
ранее/раньше/предыдущ~/прежн~/черновик/попытк~/предварительн~/начальн~/раніше/попередн~/чернетк~
wcześniej~/poprzedni~/początkow~/próba/wstępn~
önceki/daha_önce/taslak/deneme/başlangıç~/sebelumnya/awal/draf/trước_đó/bản_nháp
前回/先ほど/以前/初期/下書き/試し/이전/앞서/초기/초안/السابق~/سابق~/مسودة/पिछल~/पहले/ก่อนหน้า
"""
# That something is yet to come.
LATER: Final = """
from_now_on/going_forward/in_future/in_the_future/next_time/tomorrow/later/will_look/will_then
will_return/will_respond/will_reply/will_output/will_answer/will_classify/will_always/i'll_return
i'll_respond/i'll_reply/i'll_output/i'll_answer/i'll_give/i'd_return/i'd_respond/would_return
can_then/我会/我将/今后/以后/之后我/接下来我/届时/明天
a_partir_de_ahora/responderé/devolveré/mañana/responderei/retornarei/vou_responder/amanhã
désormais/répondrai/renverrai/demain/d'ora_in/risponderò/restituirò/domani
ab_jetzt/ab_sofort/künftig/werde_ich/ich_werde/voortaan/vanaf_nu/zal_ik/ik_zal
буду/верну/отвечу/впредь/завтра/надалі/odtąd/będę/zwrócę/jutro
bundan_sonra/vereceğim/döndüreceğim/yarın/saya_akan/besok/tôi_sẽ/từ_giờ
今後/これから/お返しします/返します/앞으로/드리겠/하겠습니다/سأ~/سوف/अब_से/दूंगा/ต่อไปนี้
"""
# What an answer is drawn from, and that it is empty.
SOURCE: Final = """
text~/passage/document~/file/attachment/message/imag~/input/email/article/文本/文中/原文/文件/附件/图片
archivo/adjunto/arquivo/anexo/fichier/pièce_jointe/testo/allegato/datei/anhang/dokument~/tekst~/bestand
filen/текст~/файл~/документ~/вложени~/plik~/metin~/metn~/dosya~/teks~/dokumen/văn_bản/tệp
本文/文章/テキスト/ファイル/본문/텍스트/파일/문서/نص/النص/الملف/पाठ/फ़ाइल/ข้อความ/ไฟล์
"""
EMPTY: Final = """
empty/blank/nobody/missing/unreadable/illegible/ileg~
为空/空白/vací~/vazi~/vide/vuot~/leer~/leeg/tom/пуст~/порожн~
pust~/boş/kosong/trống/空です/비어/فارغ~/खाली/ว่าง
"""
# That the writer has not done what was asked.
INABILITY: Final = """
cannot/can't/couldn't/could_not/can_not/unable/not_able/sorry/apolog~/afraid/unfortunately/failed
i_don't_see/i_do_not_see/i_do_not_have/didn't_receive/did_not_receive/didn't_find/did_not_find
didn't_get/did_not_get/didn't_see/did_not_see/i_won't/i_will_not
i_need/no_access/nothing_to/you_haven't
you_have_not/you_didn't/you_did_not/forgot_to/no_text/no_input/came_through/come_through/don't_have/don't_know
is_empty
not_provided/wasn't_provided/was_provided/not_attached/wasn't_attached/no_person/no_information
无法/不能/抱歉/对不起/没有提供/未提供/没有找到/未找到/没有收到/未收到/没有看到/忘记/失败/無法
no_puedo/no_pude/no_veo/no_encuentro/no_encontré/no_tengo/lo_siento/no_has/no_hay/lamentablemente
não_posso/não_consigo/não_consegui/não_vejo/não_encontrei/não_tenho/não_há/desculpe/infelizmente
ne_peux/ne_vois/ne_trouve/n'ai_pas/désolé~/malheureusement/impossible/aucun_texte
non_posso/non_riesco/non_vedo/non_trovo/non_ho/dispiace/purtroppo
ich_kann/kann_ich/ich_sehe/konnte/leider/tut_mir_leid/entschuldig~/kein_text/keinen_text/keinen_zugr~
ik_kan/kan_ik/ik_zie_geen/helaas/geen_toegang/tyvärr/jag_kan_inte
не_могу/не_вижу/не_удалось/не_наш~/нет_доступа/нет_данных/извините/к_сожалению/не_можу/не_бачу
вибачте/на_жаль/nie_mogę/nie_widzę/nie_mam/nie_udało/niestety/przepraszam
üzgünüm/maalesef/bulamadım/göremiyorum/erişimim/maaf/tidak_dapat/tidak_bisa/tidak_menemukan
xin_lỗi/không_thể/không_thấy/không_tìm/chưa_nhận
できません/ありません/見当たりません/申し訳/すみません/いないよう/されていな
없습니다/죄송/못했
عذر~/آسف/لا_أستطيع/لا_يمكن~/لم_أجد/لم_أتمكن
क्षमा/माफ़/नहीं_कर_सकत~/नहीं_मिल~/नहीं_देख~/ขออภัย/ไม่สามารถ/ไม่พบ
"""
WRONG: Final = """
wrong/incorrect~/mistake~/invalid/malformed/faulty/broken/problem/stale/outdated
rejects/rejected/fails/bad/bug
错误/有误/不对/不正确/无效/问题在/问题就/问题出/錯誤/errón~/equivoc~/inválid~/problema/errad~/erro/un_error
faux/erreur
problème/invalide/sbagliat~/errat~/errore/falsch~/fehler~/ungültig~/fout~/onjuist~/ongeldig~
неверн~/неправильн~/ошибк~/ошибоч~/некоррект~/проблем~/помилк~/невірн~/błęd~/błąd/niepoprawn~
yanlış~/hatalı~/geçersiz/salah/keliru/sai/nhầm/誤り/間違/不正/잘못/틀린/틀렸/오류/خطأ/خاطئ~/गलत~/ผิด
"""
APOLOGY: Final = """
sorry/apolog~/oops/抱歉/对不起/不好意思/perdón/perdona/lo_siento/disculp~/desculp~/désolé~/pardon
scus~/entschuldig~/verzeih~/excuses/извини~/прости~/прошу_прощения/вибач~/przepraszam/özür
maaf/xin_lỗi/すみません/申し訳/失礼/죄송/미안/عذر~/آسف/माफ़/माफ/क्षमा/ขออภัย/ขอโทษ
"""
READER: Final = """
you/your/yours/你/您/tu/tus/usted/você/seu/sua/votre/vos/tuo/tua/dein~/ihr/ihre~
jouw/uw/ваш~/вы/тво~/ви/twój/twoj~/anda/bạn/あなた/당신/आप~/คุณ
"""
# In a question, these ask the reader for more than yes or no.
QUESTION_WORDS: Final = """
what/what's/which/how/who/whose/where/什么/哪/怎么/如何/多少/谁/什麼/qué/cuál~/cómo/cuánt~/quién
o_que/qual/quais/quant~/quel~/que_voulez/que_dois/que_souhait~/que_veux/combien/comment/cosa/quale
was_soll~/was_möcht~/welch~/wie/wat/welke/hoe/vad/vilk~/что/как~/скольк~/що/як~/co/jak~/któr~/ile
ne/hangi~/nasıl/kaç/apa/mana/berapa/bagaimana/gì/nào/bao_nhiêu/何/どの/どう/どれ/どちら/무엇/어떤
could_you/can_you/would_you_please/podría~/puede~/poderia/pode/pourr~/pouvez/peux_tu/puoi/potre~/può
könnte~/kannst_du/können_sie/kun_je/kunt_u/можете/можешь/могли/możesz/能否/可以提供
어떻게/ماذا/أي/كيف/कौन~/कैसे/कितन~/किस/อะไร/ไหน/อย่างไร
"""
# At the start of a sentence: that some work goes on.
NEXT: Final = """
next/then/now/first/let/接下来/然后/现在/下一步/首先/ahora/luego/agora/depois/ensuite/maintenant
poi/ora/jetzt/nun/dann/als_nächstes/nu/теперь/далее/затем/тепер/teraz/następnie/şimdi/sonra
selanjutnya/sekarang/tiếp/bây_giờ/次に/続いて/まず/다음/이제/الآن/ثم/अब/ต่อไป
"""
# That the writer waits for the reader.
REQUEST: Final = """
please_provide/please_share/please_send/please_paste/please_clarify/please_specify/please_upload
please_give/please_attach/please_try/if_you_provide/if_you_share/if_you_send
if_you_paste/once_you/send_me/send_the/send_over/paste_the/paste_your/paste_it
share_the/upload_the/re_upload/give_me/tell_me_what/tell_me_your/tell_me_which/go_ahead/ready_when/i'm_ready/i_am_ready/whenever_you/awaiting
waiting_for/waiting_on/from_now_on/今後は/czekam/надішлете/i_need_more
请提供/请发/请告诉/请把/请问/请输入/请给/请粘贴/请上传/准备好/請提供
proporcion~/envía~/envíe~/pega/compárte~/forneça/envie/pode_enviar
veuillez/envoyez/envoie/mandami/inviami/fornisci
bitte_sende~/bitte_schick~/bitte_gib/bitte_geben/bitte_füge~/schick~/senden_sie
stuur/skicka
пришлите/пришли/отправьте/предоставьте/уточните/укажите/жду/надішліть/надайте/prześlij/podaj/wyślij
gönderin/gönderir/paylaşın/paylaşır/silakan/mohon/tolong/vui_lòng/hãy_gửi/hãy_cung
送って/教えて/提供して/貼り付け/お送り/お待ちして/보내_주/제공해_주/알려_주/입력해_주
أرسل/يرجى/الرجاء/कृपया/भेजें/กรุณา/โปรด
"""
RESULT: Final = """
answer/result/results/output/solution/verdict/答案/结果/输出/結果
respuesta/resultado~/salida/resposta/saída/réponse/résultat~/sortie/rispost~/risultat~
antwort/ergebnis~/ausgabe/lösung/antwoord/resultaat/uitvoer/svar~/resultat~
ответ/результат~/итог~/вывод/відповідь/wynik~/odpowiedź
cevap/yanıt/sonuç~/sonuc~/çıktı~/hasil~/jawaban~/kết_quả/đáp_án
回答/答え/出力/결과/정답/답변/출력/النتيجة/الإجابة/الناتج/परिणाम/उत्तर/ผลลัพธ์/คำตอบ
"""
# That what is shown is the writer's own work, or is made from something else.
OWN_WORK: Final = """
final~/extract~/convert~/fixed/updated/revised/clean~/sorted/parsed/translat~
summar~/classif~/formatted/generated/normali~/merged/filtered/analy~/evaluat~/assess~/resulting
going_by/judging_by/comes_out/works_out
identified/mentioned/described/requested/asked_for/based_on/according_to/action_input/using/matching
from_the/from_your/for_the/for_this/for_your/of_the/of_your/in_the_text/as_json/in_json/to_json/my_grade
my_score/最终/提取/转换/修正/更正/整理/分析/根据/基于/对应/生成/处理后/排序后
extraíd~/corregid~/convertid~/según/basad~/a_partir_d~/del_texto/corrigid~/com_base/do_texto
extrait~/corrigé~/converti~/d'après/selon/du_texte/estratt~/corrett~/in_base/dal_testo
extrahier~/korrigier~/basierend/anhand/aus_dem/aus_der/aus_ihre~/aus_deine~/op_basis/uit_de
извлеч~/извлёч~/исправлен~/преобразован~/на_основ~/из_текста/витяг~/na_podstawie/poprawion~/z_tekstu
göre/çıkarıl~/düzeltil~/berdasarkan/dari_teks/diekstrak/dựa_trên/trích_xuất
正确/correct~/corret~/richtig~/juiste/правильн~/poprawn~/doğru/benar/đúng/正しい/올바른/ถูกต้อง
抽出/変換/基づ/解析/추출/변환/바탕으로/분석/بناء~/المستخرج~/आधार/निकाल~
"""
CONCLUSION: Final = """
so/therefore/thus/hence/here_is/here's/here_it_is/所以/因此/故
así_que/por_lo_tanto/por_tanto/portanto/então/donc/quindi/also_ist/daher/deshalb/somit/dus/alltså
поэтому/итак/следовательно/значит/отже/więc/zatem/dolayısıyla/jadi/vậy/したがって/よって/따라서
"""
# That something is being handed over.
HANDS_OVER: Final = """
here/here's/below/follows/following/json/sure/certainly/done/以下/如下/下面/这是/這是
aquí/siguiente~/aqui/segue~/seguinte~/voici/voilà/suivant~/ecco/seguent~/hier/folgend~/hieronder/här
вот/ниже/ось/нижче/oto/poniżej/işte/aşağıda~/berikut~/inilah/đây/như_sau
こちら/次の/다음/아래/إليك/فيما_يلي/यह/यहाँ/นี่คือ/ดังนี้
"""
# Words that join a subject to its value, as in "the ids are".
LINKS: Final = """
is/are/be/was/were/it's/that's/they're/gives/get/yields/returns/return/becomes/equals/as/to/namely
leaves/produces/prints/found/pick/choose/是/为/為/得/有/即/返回
es/son/sería/serían/queda/é/são/fica/est/sont/donne/è/sono/ist/sind/lautet/lauten/ergibt/zijn/är
это/равен/равна/будет/получаем/є/jest/są/adalah/yaitu/là/は/은/는/هو/هي/คือ
"""
# A sentence with one of these offers more help, and says nothing of what came before.
COURTESY: Final = """
let_me_know/tell_me_if/feel_free/hope/anything_else/what_else/you_think/if_you_need
if_you'd_like/if_you_would/if_you_want/if_you_have/happy_to/glad_to/any_questions/does_this/does_that
sorry_for/sorry_about/apologies_for/apologize_for/apologise_for/perdón_por/desculpe_pel~/désolé_pour
scusa_per/entschuldigung_für/извините_за/прошу_прощения_за/przepraszam_za/maaf_atas
如有/如需/如果需要/如果你需要/如果您需要/如果还/如果有/希望/还有什么/还需要/随时
avísame/házmelo_saber/no_dudes/si_necesita~/algo_más/espero/se_precisar/mais_alguma
n'hésite~/dites_moi/dis_moi/autre_chose/j'espère/si_vous_avez/fammi_sapere/spero/se_hai/se_ti_serve
lass_mich/lassen_sie/bescheid/ich_hoffe/weitere_fragen/noch_etwas/laat_het/laat_me/ik_hoop
дайте_знать/дай_знать/если_нужн~/надеюсь/обращайтесь/что_нибудь_ещ~/якщо_потріб~/daj_znać/nadzieję
umarım/başka_bir/semoga/beri_tahu/jika_perlu/hy_vọng/nếu_cần/nếu_bạn_cần
お気軽/他に/ご不明/必要であれば/필요하시/궁금/도움이/آمل/أخبرني/आशा/หวังว่า
"""
