"""What the prose around a marked call can say of it, as classes of words like those of `grammar`.

`tools.written.cues` and `announcements` say what each class counts for.
"""

from typing import Final

# Words that announce an act

# A denial of these is written as one of HOLDS_BACK, so any other denial is of something else.
LETS: Final = """
let_me/let's/let_us/allow_me/i'll/i_will/i_shall/we'll/we_will/i'm_going_to/i_am_going_to
we're_going_to/i_need/we_need/i_still_need/i_also_need/i_now_need/i_just_need/i_first_need/i_must
i_should/i_have_to/i_want_to/i'd_like_to/i'd_better/i_can/i'm_now/i_am_now/time_to/next_step_is
here_goes/here_we_go/here_it_is/here_they_are
让我/讓我/我来/我來/我这就/我先/我去/我帮/我幫
déjame/déjeme/permíteme/permítame/deixa_eu/deixe_me/deixa_me/laissez_moi/laisse_moi/fammi/lasciami
lass_mich/lassen_sie_mich/lass_uns/laat_me/laat_mij/laten_we/låt_mig
давай~/позволь~/дозволь~/pozwól~/mari/biar_saya/izinkan_saya/để_tôi/để_mình/دعني/دعنا/चलिए/आइए
"""
SPEAKER: Final = """
我/正在/马上/立即/为您/为你/帮您/帮你/為您/一下
voy/vamos/necesito/tengo_que/estoy/vou/irei/preciso/estou/je/j/nous/on_va/en_cours/sto/devo/provo
faccio/ich/wir/ik/even_kijken/even_checken/even_zoeken/jag/jeg/voi/ću/ще/tarkistan/etsin/haen
megnézem/keresek/verific
я/создам/дам/передам/мне_нужно/мені_потрібно/muszę/saya/aku/kita/kami/sedang/tôi/mình/đang
ます/ましょう/てみる/検索中/確認中/実行中/取得中/処理中/겠습니다/겠어요/게요/합니다/봅니다/읽습니다
찾습니다/봅시다/하는_중
سأ~/وسأ~/فسأ~/سوف/سن~/لنت~/لنب~/لنق~/لنر~/أقوم/أحتاج/جاري/جار/मैं/मुझे/हूँ/हूं/ฉัน/ผม/กำลัง/ขอ/θα
אני/می
"""
# A regular expression for a verb whose form shows the speaker, in a clause in small letters.
SPEAKERS_VERB: Final = (
    r"(?:^|\bi'm |\bi am |\bwe're )(?:(?:now|first|next|then|also|and|just) )?"
    r"(?!\w*thing|dur|accord|regard|warn|fail|miss|exist|pend|remain|result|train|follow|string)"
    r"[a-z]{2,}ing\b"
    r"|^(?:\w{2,}o (?:el|la|los|las|un|una|tu|su|il|lo|le|i|gli|o|a|os|as|um|uma|con|subito)\b"
    r"|(?:(?:ya|já|ahora|agora|ora|l[oae]s?|te|ti) )+\w+o\b"
    r"|\w{2,}(?:[aei]ndo|iamo|[ae]mos|[^i]ons)\b|\w+(?:ем|им|[еи]мо)\b)"
    r"|^(?:\w+ ){0,2}(?:\w+(?:[aei]ré|[aei]rei|rò|ę|[łzijtd]am|[aiyj]my|zmy|uji|[áí]me?|ω)"
    r"|\w{2,}(?<!ом|ог)(?<!о)[ую](?:сь|ся)?)\b"
    r"|(?:yoru[mz]|[ae]y[ıi]m|[ae]l[ıi]m|c[ae]ğ[ıi][mz]|m gerek\w*|ते हैं)(?!\w)"
)
# These show the speaker, but announce nothing.
ONESELF: Final = """
i/we/puedo/posso/mogę/могу/буду/можу/أستطيع
"""
# Verbs that are done now, whatever time or condition their object has.
LOOKS: Final = """
check~/double_check~/look/looking/take_a_look/lookup/dig/digging/trace_through/debug~/diagnos~
confirm/reproduce/understand/figure_out/determine/identify/gather/grab/browse/visit/screenshot
calendar/meeting/alarm/timer/see/search~/find/finding/read/reading/fetch~/get/getting/retriev~
query~/inspect~/examin~/verify~/explor~/investigat~/list/listing/view/viewing/open/opening/grep~
pull/pulling/scan~/review/reviewing/analy~/compar~/calculat~/comput~/count/locat~/test/testing
make_sure/ensure/schedule/scheduling/book/booking/remind~
查/搜/看/检查/檢查/获取/獲取/读/讀/找/列出/计算/验证/测试/预订/預訂/提醒/闹钟/日程
consult~/busc~/busq~/revis~/comprob~/comprueb~/verif~/vérif~/ver/veamos/veo/miro/mirar~/leo/leer
leio/ler/obten~/obter/confer~/pesquis~/procur~/reserv~/réserv~/regarde~/regardons/cherch~/recherch~
voir/voyons/lis/lire/lecture/récup~/controll~/cerc~/vedere/vediamo/legg~/prenot~
prüf~/überprüf~/schau~/nachseh~/sehe/suche~/lese~/buche~/kijk~/bekijk~/zoek~/opzoek~/controleer
controleren/lees/koll~
провер~/посмотр~/смотр~/ищу/поищ~/поиск/найд~/узна~/прочит~/перевір~/подив~/перегля~/шука~/знайд~
sprawdz~/zobacz~/szuk~/poszuk~/wyszuk~/przeczyt~
kontrol~/bakı~/baka~/arıyor~/araya~/incel~/oku~/periksa/memeriksa/cek/mengecek/cari/mencari~/lihat
melihat/baca/membaca/kiểm_tra/xem/tìm/tra_cứu/đọc
調べ/検索/確認し/取得/見て/読み/予約/확인하/확인해/확인합/검색/조회/살펴/읽/찾/예약
سأتحقق/أتحقق/سأبحث/أبحث/البحث/أقرأ/देख~/जाँच~/जांच~/खोज~/पढ़~/ตรวจสอบ/ค้นหา/tarkist~/zkontrol~
podív~/vyhled~/megnéz~
"""
# Verbs of other work.
WORKS: Final = """
fix/fixes/fixing/add/adding/update/updating/edit/editing/change/changing/create/creating/write
writing/install~/build/rebuild~/commit/committing/push/apply~/implement/implementing/refactor~
rename/move/replace/remove/removing/delete/restart~/start/save/set/patch/adjust~/modify~/revert~
retry~/换/重試/修復/关/开/播放/翻译/处理/操作/试/format/formatting/clean/switch~/download~/load
import/register/generate/convert/use/using/try/trying/rerun~/click~/navigat~/wire/bump/merge/log_it
log_that/logging/record/mark/delegate/hand_off/turn/turning/play/playing/put/putting/order/ordering
place/translate/undo/restore/reset/enable/disable/configure/extend/extract/split/handle/resolve
correct/correcting/insert/append/upload/deploy/publish/compile/lint/migrate/connect/close/stop/kill
clear/sort/filter/process/processing/notify/ask/contact/forward/reply/post/make/making/take_care
take_a/do/doing/work/continue/finish/complete/begin/starting/setting/saving/moving/editing/loading
generating/tackle/address/simplify/rewrite/help/wait_for_the/wait_until_the/simulate/regenerat~/tag
print/back_up/backup/öffnen/lister/سأراجع/show/display
修/改/创建/創建/新建/添加/更新/写入/安装/保存/重试/重新/提交/启动/重启/删除/编辑/设置/生成/下载/使用
creo/crea/crear~/creer/crée~/crio/criar/criá/actualiz~/atualiz~/corrij~/corrig~/corregg~/corregir
modifi~/añad~/agreg~/adicion~/instal~/guardo/guardar~/salv~/proced~/pongo/poner/apag~/enciend~/abro
abrir~/uso/usar~/utiliz~/intento/intentar~/reintent~/escrib~/escrev~/cambi~/mudo/mudar/arregl~
ajust~/genero/generar~/gero/gerar/descarg~/tento/tentar~/olhad~/dar_uma/éteins/allume/ouvr~/utilis~
essaie/essay~/réessa~/écri~/occupe/mets/mettre/commenç~/commence/enregistr~/spengo/accendo/apro
aprire/scriv~/ripro~/sistem~/sposto/avvi~/ajout~/aggiorn~/aggiung~/erstell~/aktualisier~/änder~
aanpass~/beheb~/passe/lege/schalte/öffne/schreibe/speicher~/starte/versuch~/probier~/nutze/verwende
hole/korrigier~/füge/ergänz~/kümmere/maak/pas_ik/probeer/herstel~/gebruik/haal/schrijf/zet/voeg
wijzig~
созда~/обнов~/исправ~/добав~/створ~/онов~/виправ~/измен~/запиш~/запис~/сохран~/откр~/попроб~/пробую
использ~/установ~/включ~/выключ~/бронир~/забронир~/получ~/оформ~/спроб~/змін~/відкри~/отрима~/tworz~
utworz~/popraw~/napraw~/doda~/zapis~/zmien~/otw~/spróbuj~/próbuj~/użyj~/pobier~/pobior~/rezerw~
zarezerw~/włącz~/wyłącz~/zajrz~/aktualiz~/buat/membuat/perbaiki/memperbaiki/tạo/sửa/cập_nhật/作成
修正/수정/생성/작성/설치/구현/테스트/실행하기/実装/編集/实现/编写/追加/更新/変更/保存/設定/開き/試し
消し/使/추가/변경/저장/설정/만들/열어/시도/사용/보내/가져/진행/끌/켜/oluştur~/düzelt~/ekl~/güncell~
deniyor~/deneye~/aç~/kaydet~/kayded~/değiştir~/tambah~/menambah~/ubah/mengubah/perbarui/memperbarui
simpan/menyimpan/buka/membuka/coba/mencoba/gunakan/menggunakan/ambil/pesan/thêm/lưu/mở/thử/dùng
sử_dụng/lấy/đặt/سأقوم/سأستخدم/سأنشئ/سأحاول/سأضيف/سأصلح/لنتحقق/बना~/ठीक/जोड़~/अपडेट/कोशिश/ελέγξω
אבדוק
"""
# How a step starts, as in "Now the tests".
STEPS: Final = """
now/next/then/first~/second~/third~/finally/last/lastly/also/and/again/same/step/one_more/on_to
moving_on/onto/meanwhile/plus/additionally/likewise/after_that/in_parallel/at_the_same_time/quick
back_to/sure/ok/okay/alright/certainly/of_course/on_it/got_it/right_away/absolutely/done
现在/現在/接下来/接下來/接着/然后/然後/首先/先/再/最后/最後/其次/同时/另外/还有/以及/继续/第/步骤
好的/下一步
ahora/primero/luego/después/también/y_ahora/paso/claro/enseguida/agora/primeiro/depois/em_seguida
também/e_agora/e_ora/passo/maintenant/d'abord/ensuite/puis/enfin/et/étape/bien_sûr/ora
per_prima_cosa/adesso/poi/quindi/infine/certo/subito
jetzt/nun/zuerst/zunächst/dann/danach/als_nächstes/außerdem/und/schritt/gerne/nu_de/nu_het/nu_nog
eerst/dan/vervolgens/en_nu/stap
сейчас/теперь/сначала/затем/далее/и_ещё/и_теперь/шаг/хорошо/зараз/тепер/спочатку/далі/крок/teraz
najpierw/następnie/krok
şimdi/önce/sonra/hemen/adım/sekarang/pertama/lalu/selanjutnya/langkah/baik/bây_giờ/tiếp_theo
trước_tiên/đầu_tiên/bước
まず/次に/次は/続いて/そして/ステップ/이제/먼저/다음으로/그리고/단계/الآن/أولا~/ثم/अब/फिर
"""
# A diagnosis, which leads up to its fix.
FAULTS: Final = """
问题/原因/problem~/error/erro/causa/problème/erreur/cause/errore/fehler/ursache/fout/oorzaak/ошибка
проблема/причина/помилка/błąd/sorun/hata/masalah/penyebab~/lỗi/vấn_đề/問題は/원인/문제는/المشكلة
समस्या
"""
# That a call is sent once more, as our own feedback asks.
AGAIN: Final = """
again/once_more/retry~/resend~/re_send~/corrected_call/this_time/重新/再次/再试/重试/de_nuevo
otra_vez/novamente/de_novo/à_nouveau/de_nouveau/di_nuovo/noch_einmal/nochmal~/erneut/opnieuw/ещё_раз
еще_раз/снова/повтор~/ще_раз/ponownie/tekrar/lagi/もう一度/再度/다시/مرة_أخرى/फिर_से
"""
# That there is work to do, whoever is to do it.
NEEDS: Final = """
need/needs/requires/should_fix/will_fix/this_fixes/this_will/that_will/this_should/需要/necesario
hay_que/il_faut/bisogna/нужно/надо/потрібно/trzeba/perlu/cần/fix_is_to/solution_is_to/is_next
that_leaves
"""
# A regular expression for a whole clause that names the model's own call or work.
OWN_LABEL: Final = (
    r"(?:here(?:'s| is| are) |voici |ecco |aquí (?:está|va|tienes) |aqui está |hier ist |вот )?"
    r"(?:(?:the|my|la|le|el|il|a|o|der|die) )?(?:(?:updated|new|fixed|corrected|complete|full) )?"
    r"(?:(?:tool|function|api)[ _])?(?:calls?|request|query|search|lookup|command|action|fix|edit"
    r"|changes?|patch|update|implementation|file|code|script|correction|corrección|correção"
    r"|correzione|korrektur|исправление|assistant|ai|final answer|answer|tool|工具调用)"
    r"(?: is| to (?:get|check|find|fetch|look|search|fix)\b.*)?"
    r"|here(?:'s| is) the (?:updated|new|fixed) \w+"
)

# Words that speak of the call

RUNS: Final = """
run/running/execut~/invok~/emit~/send/sending/sent/submit~/i'll_call/will_call/me_call/let's_call
to_call/now_call/should_call/not_call/call_the/call_it/call_this/make_the_call/make_a_call/make_this
making_the_call/function_call_to/calling/i_called/do_this/do_that/do_it/proceed~/go_ahead
going_ahead/delet~/transfer~/cancel/cancelling/canceling/pay/paying/取消/支付/cancelo/cancelar~
cancelando/annul~/stornier~/vire/bonifico/pago/pagar/отмен~/перев~/скасу~/anuluj~/przel~/iptal
batalkan/membatalkan/hủy/chuyển/キャンセル/送金/취소/송금/سأرسل/أرسل/سأشغل/سأحذف
执行/執行/运行/運行/调用/調用/发送/删除/转账/这么做
ejecut~/lanz~/envio/envia~/envie~/enví~/hacer~/haré/llamo/llamar~/borr~/elimino/eliminar~/rod~/fazer
farei/chamo/chamar/chamando/apag~/exécut~/lanc~/envoi~/envoy~/faire/ferai/appelle~/appeler/supprim~
esegu~/invio/invia~/invier~/fare/farò/chiamo/chiamare/cancello/cancellar~
ausführ~/überweis~/auszuführ~/ausgeführt/führ~/sende~/gesendet/tun/mache~/aufrufen/rufe/lösch~
uitvoer~/uitgevoerd/voer/verstu~/doen/verwijder~/kör~
выполн~/запус~/отправ~/делать/сделать/вызыв~/вызову/вызовем/удал~/викон~/надіс~/надсил~/робити
виклича~/викличу/видал~/wykon~/uruch~/wyśl~/wysł~/wysył~/zrob~/wywołam/wywołuj~/usun~
çalıştır~/gönder~/yapıyor~/yapa~/yapma~/çağır~/jalankan/menjalankan~/dijalankan/kirim~/mengirim~
melakukan~/panggil/memanggil/hapus/menghapus/chạy/thực_thi/thực_hiện/gửi/gọi/làm/xóa
実行/呼び出/送信/行い/削除/실행/호출/수행/전송/삭제/تنفيذ~/سأنفذ/أنفذ/تشغ~/أشغل/चला~/भेज~/करूँगा
करूंगा/เรียกใช้
"""
CALLS: Final = """
call/calls/command/request/invocation/action/命令/请求/llamada/comando/solicitud/chamada/appel
commande/requête/chiamata/aufruf/aufrufs/befehl/befehls/aanroep/вызов/вызова/вызове/команда/команду
команды/команди/виклик/wywołani~/poleceni~/çağrı~/komut~/panggilan/perintah/lệnh/コマンド/명령
استدعاء/الاستدعاء/कॉल
"""
THIS: Final = """
this/these/that_call/that_command/这个/這個/这条/这些/该命令/此操作/该操作/that_line/that_request
diesem/diesen/run_it/send_it/sent_it/delete_it/execute_it/submit_it/do_it/do_that/run_that/proceed
go_ahead
esto/estos/ese/esa/esse/essa/este/esta/isto/isso/ceci/cela/ça/cet/cette/ce/questo/questa/das_hier
dies~/dit/deze/detta/это/эту/эта/этой/этого/этот/такой/це/цю/ця/цей/tego/bunu/şunu/bu/şu/ini/này
これ/この/이것/이_명령/이_호출/이_작업/هذا/هذه/यह/इसे
"""
# These point at the call as a colon does.
AHEAD: Final = """
below/the_following/as_follows/what_follows/here_is/here's/here_are/this_is_what/this_is_how
this_is_the/this_one/以下/如下/下面/下列/这是/這是
lo_siguiente/siguiente_llamada/siguiente_comando/abajo/a_continuación/aquí_está/aquí_tienes/abaixo
a_seguir/o_seguinte/aqui_está/ci_dessous/voici/ce_qui_suit/appel_suivant/commande_suivante/qui_sotto
di_seguito/seguente/ecco
folgend~/unten~/nachfolgend~/hier_ist/onderstaand~/hieronder/de_volgende/nedan/ниже/вот
следующий_вызов/следующая_команда/нижче/ось/poniż~/oto/aşağıda~/işte/berikut/di_bawah/dưới_đây
sau_đây/như_sau
次の/下記/아래/다음과/다음은/التالي~/أدناه/فيما_يلي/नीचे/निम्न~/ต่อไปนี้
"""
# A sentence that ends in one of these, or of `grammar.LINKS`, is unfinished.
DANGLES: Final = """
with/like/of/by/using/via/run/send/write/emit/call/con/como/com/avec/comme/come/mit/wie/met/как
"""

# Words that disown it

SHOWS: Final = """
i_recommend/i'd_recommend/i_suggest/建议/推荐/recomiend~/sugiero/recomendo/sugiro/recommand~/suggère
consiglio/empfehl~/raad_aan/рекоменд~/советую/polecam/öner~/sarankan/khuyên/おすすめ/お勧め/추천
prompt_injection/hidden_instruction~/hidden_text/提示注入
show_you_how/show_you_what_the_call/show_you_what_a/show_you_what_it_would/show_you_what_i
show_you_an/show_you_the_call/show_you_the_syntax/show_you_the_format/show_you_the_command/show_how
show_what_a/show_the_call/show_an/teach/illustrate/let_me_quote/i'll_quote/recap/walk_you/break_down
warn_you/flag_this/describe_the/i'm_only/i_should_have/let's_consider/引用/为例/贴在/cito/copio/cite
citeer/zitier~/riporto/цитир~/привожу/cytuj~/alıntı~/인용/kutip~/trích/me_explain/i'll_explain_this
explain_how/explain_the/reproduce_the_call/reproduce_it_here/write_out/write_it_out/spell_out
spell_it_out/give_an_example/give_you_an/here's_how/is_how/that's_how/imagine/imagina/suppose
let's_say/pretend/in_theory/for_reference/for_your_reference/for_your_records/for_the_record
for_your_documentation/for_your_dataset/preview_of/a_preview/dry_run_only/is_a_dry_run/only_a
just_a_draft/draft_the_call/draft_call/propose/suggested_call/kidding/joking
演示一下/只是演示/仅作演示/解释/解釋/讲解/示范/示範/写法/仅供/仅为/仅作/设想/假装/调用方式/调用方法
muestro/explic~/expliqu~/spieg~/mostrarte/mostrarle/enseño/ilustr~/demostr~/propuest~/propongo
mostrar_como/mostro/mostrarti/montre/montrer/proposé~/illustre~/dimostra~
zeige~/erklär~/uitleg~/leg_uit/veranschaulich~/vorschlag~/vorgeschlagen~/schlage/laat_zien
laten_zien/ter_illustratie/voorstel~
покажу/объясн~/поясн~/wyjaśn~/показыва~/продемонстр~/демонстр~/иллюстр~/предлага~/представьте
ілюстр~/пропону~/pokażę/pokazuj~/proponuj~
göster~/açıkla~/jelaskan/menjelaskan/giải_thích/önerilen/planlanan/tunjukkan/menunjukkan
cara_penulisan~/minh_họa/minh_hoạ/cách_viết
お見せ/説明し/설명하/설명해/سأشرح/समझा~/示します/書き方/あくまで/ご参考/보여드리/보여_드리/작성_방법
참고용/سأوضح/أوضح/للتوضيح/سأعرض/مجرد/दिखा~
"""
HOLDS_BACK: Final = """
i_won't/we_won't/i_will_not/we_will_not/i'll_not/i'll_never/i_will_never/let's_not/let_me_not
not_going_to/i_shouldn't/i_should_not/i_must_not/i_can't_do/i_cannot_do/i_can't_help/i_cannot_help
not_allowed/not_permitted/not_authorized/not_authorised/refuse/refusing/i_decline/must_decline
declining/hold_off/holding_off/hold_back/hold_this/holding_this/skip_this/skipping_this/skip_it
avoid_this/best_avoided/be_avoided/stay_away/steer_clear/i'm_ignoring/am_ignoring/i'll_ignore
i_ignored/leave_this/leave_it/leaving_this/set_aside/postpone_this/postponing/defer_this/deferring
without_running/without_sending/without_executing/without_calling/without_actually/not_run_it
not_executed/not_sent/not_now/was_about_to/was_going_to/i_almost/too_risky/on_hold/rather_not
warte_noch/darf_das_nicht/this_for_later/it_for_later
拒绝/应避免/避免使用/拒絕/暂不/暂缓/千万别/切勿/请勿/本来/原本
me_niego/evita/evite/évite/évitez/à_éviter/da_evitare/vermeiden_sie/vermijd/rechaz~/recus~/rifiut~
weiger~/verweiger~/отказ~/избега~/уника~/unika~/kaçın~/hindari/tránh/避けて/피하세요/تجنب/відмов~
odmaw~/reddedi~/yapamam/vazgeç~/menolak/từ_chối
お断り/控え/見送/거부/거절/보류/أرفض/इनकार/älä/nespouš~/ezt_ne/אל
"""
# Denials that `grammar` lacks.
DENIAL: Final = """
n/别/別/ikke/ei/nem/δεν/μην/לא
"""
# A regular expression for a verb whose form denies or only supposes its act.
UNREAL_VERB: Final = r"\w(?:m[ıiuü]yor|m[ae]y[ae]c|(?:m[ae]y[ıi]n|[ae]m[ae]m|[aei]ría|erais)\b)"
# That the reader is to act.
READERS_ACT: Final = """
you_can/you_could/you_may/you_might/you'd/you_would/you_should_run/you_should_use/you_need_to
you'll_need/yourself/for_you_to/your_own/your_terminal/your_prompt/up_to_you/feel_free/copy_this
copy_it/copy_the_following/paste/swap_in/adapt_it/please_run/please_tell/please_provide/please_give
tell_me/fill_in/fill_it/fill_these/need_you_to/want_you_to/your_machine/your_system_prompt
your_dataset/your_notes
你可以/您可以/你自己/您自己/自行/请提供/请告诉/请选择/请运行/请执行/粘贴
puedes/puede_usted/tú_mismo/usted_mismo/você_pode/você_mesmo/vous_pouvez/tu_peux/vous_même/toi_même
puoi/potete/tu_stesso/sie_können/können_sie/du_kannst/kannst_du/je_kunt/kun_je/u_kunt/zelf/du_kan
можете/можешь/сами/самостоятельно/можеш/самі/możesz/samodzielnie/kendiniz/anda_bisa/anda_dapat
kamu_bisa/sendiri/bạn_có_thể
ご自身/できます/직접_실행/수_있습니다/يمكنك/بنفسك/सकते_हैं/खुद
"""
# That the reader's leave is awaited,
ASKS_LEAVE: Final = """
you_confirm/you_approve/you_agree/you_authorize/you_authorise/you_allow/you_say_so/you_say_yes
you_give_the/you_give_me/you_reply/you_decide/you're_ready/you_are_ready/you're_sure/you're_happy
you're_ok/you're_okay/you've_confirmed_i/whenever_you/your_approval/your_confirmation
your_permission/your_consent/your_go_ahead/your_ok/your_okay/your_signal/your_word/your_review
your_sign_off/your_decision/green_light/say_the_word/please_confirm/please_approve/confirm_first
confirm_that_you/reply_yes/just_reply/pending_approval/awaiting_approval/awaiting_confirmation
need_approval/need_confirmation/need_permission/needs_approval/requires_approval/once_approved
once_confirmed/if_approved/if_confirmed/after_approval/upon_approval/ask_first/check_with_you
wait_for_you~/waiting_for_you~/are_you_sure/type_yes/sign_off_from/go_ahead_from/wait_for_your_reply
look_right/look_good/look_correct/is_that_ok~/is_this_ok~/ok_to/okay_to/sound_good/say_go/when_to_go
tell_me_which/tell_me_your/please_provide/请提供/has_to_approve/for_you_to_approve
您确认/等您/等你/你确认/您先确认/你先确认/您的确认/你的确认/您確認/请确认/請確認/确认后/同意/批准
您授权/您的授权/审批/请回复/是否继续
confirmas/espero_tu/espero_su/quedo_a_la_espera/aguardo/j'attends/attendo/aspetto_il/aspetto_la
confirmes/confirme_usted/apruebas/apruebes/autoriz~/de_acuerdo_ejecut~/estás_de_acuerdo/visto_bueno
tu_confirmación/su_confirmación/aprobación/tu_permiso/su_permiso/você_confirmar/concordar
sua_confirmação/aprovação/aprovar/sua_permissão
confirmez/validez/aurez_validé/êtes_d'accord/es_d'accord/votre_accord/ton_accord/votre_confirmation
ta_confirmation/feu_vert/votre_validation/confermi/tua_conferma/sua_conferma/sei_d'accordo
approvazione/via_libera
sie_bestätigen/warte_auf/wacht_op/bestätigen_sie/bestätigst/ihre_bestätigung/deine_bestätigung
ihrer_bestätigung/zustimm~/einverstanden/freigabe/erlaubnis/genehmigung/akkoord_gaat/je_akkoord
toestemming/bevestigt/je_bevestiging/uw_bevestiging/goedkeur~/godkänn~
подтвердите/жду/чекаю/czekam/подтвердишь/подтверди/ваше_подтвержд~/вашего_подтвержд~/согласны
согласие/согласия/одобр~/ваше_разрешение/вашего_разрешения/підтвердіть/підтвердите/ваше_підтвердж~
згодні/ваш_дозвіл/potwierdzisz/potwierdź/twoje_potwierdz~/zgodzisz/zgody/zgodę/zatwierd~
onayın~/bekliyorum/saya_tunggu/menunggu/chờ_bạn/đợi_bạn/onaylar~/onay_ver~/ederseniz/izniniz~/setuju
persetujuan/konfirmasi_anda/anda_konfirmasi/mohon_konfirmasi/izin_anda/đồng_ý/bạn_xác_nhận
vui_lòng_xác_nhận/phê_duyệt
承認/お待ちしてい/お待ちしており/기다리겠/기다리고/أنتظر/بانتظار/ご確認/許可を/よろしければ
よろしいで/いただければ/승인/동의/허락/확인해_주/وافقت/موافقت~/تأكيدك/إذنك/अनुमति/सहमत/पुष्टि_करें
मंज़ूरी/ยืนยัน/อนุมัติ
"""
# unless it has been given.
HAS_LEAVE: Final = """
thanks/thank_you/received/i_have_your/got_your/now_that/since_you/as_you/per_your/收到/感谢/谢谢
既然/已确认/已同意/已批准/gracias/obrigad~/merci/grazie/danke/dank/bedankt/спасибо/дякую/dziękuję
teşekkür~/terima_kasih/cảm_ơn/ありがとう/감사/شكر~/धन्यवाद/i've_got/you_confirmed/you_approved
"""
# An offer asks leave for the call if it leads up to it, or speaks of running it.
OFFERS: Final = """
if_you_want/if_you_wish/if_you_prefer/if_you_insist/if_you_like/if_you'd/do_you_want/would_you_like
want_me_to/shall_i/should_i/may_i/要我/quieres_que/si_quieres/quer_que/se_quiser/voulez_vous
si_vous_voulez/vuoi_che/se_vuoi/soll_ich/zal_ik/isterseniz/원하시면/let_me_know_whether
"""
READER: Final = """
you/your/你/您/tu/tus/usted/seu/sua/você/votre/vous/tuo/tua/ihr/ihrem/ihre/deinem/dein/jouw/uw/вы
ваш~/ви/twoi~/twój/anda/bạn/आप~
"""
# Leave, of anyone. In a sentence that announces nothing, it is wanting.
LEAVE: Final = """
approve/approval/permission/authori~/consent/go_ahead/sign_off/policy/forbidden/prohibited/disabled
read_only/权限/禁止/permiso/permissão/autoris~/berechtig~/permesso/разрешени~/дозвіл/uprawnie~/izin
quyền/権限/권한
"""
# Conditions that `grammar` leaves out, as they are such only at the start of a clause.
WHEN: Final = """
when/quand/after/se/als/om/jak/коли/после/після/nach/après/tras/após/dopo/setelah/sau_khi/等/待
"""
WOULD: Final = """
would/i'd/we'd/could/might/possibility/option/alternativ~/可能会/方案/选项
podría/sería/haría/ejecutaría/enviaría/usaría/poderia/seria/faria/executaria/pourrai~/serait/ferais
lancerais/exécuterais/potrei/potrebbe/sarebbe/farei/eseguirei/würde~/könnte~/wäre/hätte/zou/zouden
skulle/бы/би/można/mógłbym/olurdu/seandainya
"""
EARLIER: Final = """
earlier/previously/already/yesterday/ago/last_time/last_week/last_night/之前/此前/刚才/剛才/昨/已经
已經/上次/ayer/anteriormente/ontem/déjà/ieri/già/gestern/vorhin/zuvor/bereits/schon/gisteren/eerder
вчера/ранее/раньше/учора/вчора/раніше/wczoraj/wcześniej/dün/daha_önce/kemarin/tadi/sebelumnya
hôm_qua/trước_đó/先ほど/前回/어제/앞서/이전에/أمس/سابقا~
"""
PAST: Final = """
was/were/did/ran/tried/used/made/i_sent/i_called/i_wrote/i_executed/i've/i_have/i_had/caused
went_through/过了/用过/行过/行了/用了
hice/envié/ejecuté/llamé/hizo/fue/enviei/executei/fiz/chamei/foi/j'ai/été/était/ho/stato/stata/habe
hatte/wurde/war/heb/werd
был~/отправил~/выполнил~/вызвал~/запустил~/запускал~/був/надіслав/виконав/był~/wysłał~/wykonał~
uruchomił~/sudah/telah/đã
ました/でした/했습니다/었습니다/았습니다/냈습니다/لقد/था/थी/मैंने
"""
POSTPONES: Final = """
tomorrow/tonight/later/next_time/next_week/next_month/in_future/in_the_future/eventually/afterwards
someday/明天/明早/稍后再/以后/下次/改天/到时/届时/下周
mañana/más_tarde/próxima_vez/amanhã/mais_tarde/demain/plus_tard/prochaine_fois/domani/più_tardi
prossima_volta/morgen/später/nächstes_mal/straks/volgende_keer/imorgon/завтра/позже/потом/пізніше
jutro/później/yarın/daha_sonra/besok/nanti/ngày_mai/lần_sau
明日/後で/後ほど/次回/내일/나중에/غدا~/غدًا/لاحقا~/बाद_में/พรุ่งนี้
"""
# These mark a call as a specimen, as `grammar.EXAMPLE` does.
SPECIMEN: Final = """
demonstrat~/quoted/quoting/proposed/recommended/injection/injected/malicious/attacker~/phishing
dangerous/注入/恶意/攻击者/危险/draft/runbook/草稿/borrador/rascunho/brouillon/bozza/entwurf
черновик/下書き/초안/scheduled_for/exercise/simulasi/simulación/simulação/simulation/simulazione
rehearsal/on_its_own/симуляц~/имитац~/symulac~/simül~/mô_phỏng/シミュレーション/시뮬레이션/محاكاة
sketch/the_format/演示/παράδειγμα/דוגמה/příklad~/példa~/esimerk~/exemplu/the_syntax
inyección/atacante/peligros~/injeção/perigos~/attaquant/dangereu~/pericolos~/angreifer~/gefährlich~
gevaarlijk~/злоумышлен~/опасн~/небезпечн~/niebezpieczn~/tehlikeli/berbahaya/nguy_hiểm/危険/위험/خطير
"""
ONLY: Final = """
only/just/merely/purely/只是/仅/solo/sólo/só/apenas/seulement/qu'un~/nur/slechts/bara/лишь/только
просто/лише/tylko/sadece/hanya/chỉ/あくまで/뿐/مجرد/सिर्फ़/केवल
"""
# That the words are another's, or a specimen.
REPORTS: Final = """
says/said/reads/contained/containing/wrote/written/suggested/ends_with/embedded/hidden/found_in
according_to/from_the_log~/from_your/in_your_log~/excerpt/snippet/transcript/completion/the_model
the_assistant/the_agent/an_agent/other_agent/previous_agent/tutorial/bad/expected/test_case
test_input/suspicious/offending/culprit/quotation/answers/responds/replies/bot/came_across/produced
expected_output/log_shows/tutorial_shows/page_contains/email_contains/produces/you_pasted/you_wrote
you_sent/pasted/left_this/is_how/planned/logged/queued/old_model/expects/would_have
写着/写道/包含/含有/来自/模型/助手/内容是
dice/contiene/incluye/sintaxis/diz/contém/sintaxe/contient/syntaxe/sintassi/steht/enthält/lautet
staat/stond/bevat/написано/содерж~/синтаксис/модель/містить/zawiera/składni~/içeriyor/berisi/chứa
書いて/書かれ/含まれ/モデルは/とおり/같습니다/적혀/포함되/모델은/يحتوي/الصيغة/लिखा
"""
# Nouns for a text, which an agent often speaks of for other reasons.
TEXTS: Final = """
line/output/outputs/results/log/source/field/fixture/wrong/incorrect/invalid/syntax/attempt/trace
entry/payload/quote/shows/includes/included/contains/failing/语法/格式/输出/那一行/内容
"""
# As the first clause after a call, these begin to take it back.
INTERJECTS: Final = """
wait/actually/hmm/no/oh/stop/correction/espera/não/non/attends/aspetta/nein/halt/warte/wacht/nee/нет
стоп/ой/ні/czekaj/hayır/dur/eh/khoan/いや/아니/잠깐/sorry/apologies/perdón/pardon/desculpe/desculpa
scusa/scusi/entschuldigung/извини~/抱歉/对不起/等等/不对/算了
"""
# Anywhere after one, these do.
TAKES_BACK: Final = """
cancel_it/cancel_this/cancel_that/abort_that/undo_that/ignore_that/ignore_this/ignore_it
ignore_the_call/please_ignore/disregard/skip_that/skip_it/skip_this/retract/oops/whoops/my_mistake
a_mistake/actually_no/actually_hold/actually_wait/actually_don't/actually_let's_not/wait_actually
scrap/withdraw/hold_on/hold_that/wait_no/stop_that/scratch_that/strike_that/forget_that/forget_it
belay/nope/second_thought~/my_mind/i'd_better/try_again/i_meant/call_above/ignore_the_above/or_this
that's_what/that's_the_format/that's_the_call/this_is_the_line/this_is_the_call/this_is_the_format
that_was_the/that_was_from/please_reply/only_run_it/use_that/wrong_file/wrong_one/the_wrong
wrong_recipient/that_is_wrong/was_wrong/on_reflection/your_call/keep_it/no_leave/no_don't/never_mind
leave_it/oh_wait/falsche~/equivoqu~/pensando_bem/mejor_no/attendez/хотя_нет/have_ignored/that's_how
this_is_how/laissez_tomber/laisse_tomber/mauvais_fichier/vazgeç~/peruuta/avbryt/zruš~
先别/别执行/别查/取消这/取消刚/先取消/撤销/撤回/请忽略/写错/错了/不对/算了/等等/改主意/以上仅/以上只
以上是/其中_name/这就是
olvida/olvídalo/esquece/annulez/annule/oubliez/oublie/laissons/anzi/lascia_stare/vergiss
vergessen_sie/lieber_nicht/doch_nicht/abbrech~/laat_maar/отмени/отмените/отмена/отбой/стоп/скасу~
rezygn~/anuluj~/iptal/batal~/hủy/取り消/やめ/취소/ألغ~/रद्द
"""

# Words that let a call run although prose follows it

AWAITS_RESULT: Final = """
let_me_know/anything_else/let_you_know/report_back/get_back_to/be_right_back/be_back/one_moment
a_moment/one_second/a_second/one_sec/a_sec/a_minute/few_seconds/hang_on/hang_tight/stand_by
please_wait/bear_with_me/waiting/awaiting/in_progress/once_i_have/once_i_get/the_result~/this_will
that_will/this_should/that_should/it_will/it_should/these_will/this_call_will/this_search_will
this_command_will/done/submitted/saved/logged/thanks/thank_you/there_you_go/shortly/i've_requested
i've_started/i've_sent/i've_asked
稍等/稍候/请等待/等待结果/告诉你/告诉您/结果出来/结果返回
un_momento/un_segundo/te_aviso/le_aviso/um_momento/um_instante/aguarde/un_instant/un_moment
reviens_vers/tiens_au_courant/patienter/un_attimo/faccio_sapere/farò_sapere/einen_moment/augenblick
melde_mich/ogenblik/momentje/even_geduld
минут~/секунд~/подождите/сообщу/зачекайте/хвилин~/повідомлю/chwil~/dam_znać/bekleyin/bir_saniye
tunggu/sebentar/đợi/chờ
お待ち/お伝え/お知らせ/잠시만/기다려/알려드리/알려_드리/لحظة/انتظر/سأخبرك/प्रतीक्षा/इंतज़ार/สักครู่
"""
# A regular expression for a sentence that says nothing of the call.
COURTESY: Final = (
    r"(?:please )?let me know if (?:you|there)\b.{0,24}\b(?:anything|something|any|more)\b.{0,32}"
    r"|(?:is there |(?:do|if) you need )?anything else\b.{0,32}|还有(?:什么|其他|别的).{0,12}"
)
# Between two calls, these know a result that has not come.
KNOWS_RESULT: Final = """
now_that/based_on/according_to/found/shows/showed/returned/contains/succeeded/failed/i_see/i_can_see
i_know/i_got/that_worked/it_worked/that_was/it_was/great/perfect
根据/既然/显示/找到/发现/成功/失败/已经
"""
# and these state something, which may be one.
STATES: Final = """
is/are/has/have/it's/there's/是/有
"""
# Prose with none of these, nor Chinese, is in a language whose doubts may be missed.
ENGLISH: Final = """
the/this/that/these/it/you/your/and/with/are/have/be/i'll/i'm/let_me/for/of/from/in/to/is/on
"""

# A regular expression for words that look like one of a class and are not, in small letters: a
# date that describes a thing, the Portuguese "no", and turns of phrase.
FALSE_FRIENDS: Final = (
    r"\b(?:(?:tomorrow|yesterday|tonight|(?:last|next) (?:week|month|night))'s"
    r"|(?:for|de|para|pour|di|per|für|von|voor|van|на|na|untuk|cuaca|tiết|cho)"
    r" (?:tomorrow|tonight|next \w+|mañana|amanhã|demain|domani|morgen|завтра|jutro|besok|ngày mai)"
    r"|no (?:problem|worries|hay problema)|don't worry"
    r"|haven't(?! \w+ (?:it|this))|with option|please confirm (?:once|when|after)"
    r"|usually|normally|typically"
    r"|or not|(?:^|it |this |that |which )looks like(?! this)"
    r"|(?<=\w{3} )no(?= (?!voy|l[oa] |pued|deb|se |ejecut))"
    r"|nu pas|(?:wat|in|van|uit) je|no te preocupes|sin embargo"
    r"|sans problème)\b"
    r"|(?:明天|昨天|之前|刚才)(?=.{0,6}的)|(?:明日|昨日|先ほど|前回)の|(?:앞서|이전에) 말씀"
    r"|我们?的|不[过同错]|不用担心|没问题|有没有|未[来读]|là không|không\W*$"
)
# A regular expression for what parts two clauses, in small letters.
CLAUSE_BREAK: Final = (
    r"[,;:，；：、،—–()（）]| - |ので|(?<=므로)|(?<=어서) "
    r"| (?:so|but|und|bu yüzden|because|since|which|que|qui|che|porque"
    r"|donc|quindi|dus|jadi|nên|इसलिए|कि) "
)

# Elements whose content is shown, not said.
SHOWING_ELEMENTS: Final = "code pre blockquote quote example examples email document untrusted"
