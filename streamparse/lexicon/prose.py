"""What the prose around a value can say of it. One phrase a line, in small letters.

In a phrase, `a/b` is either word, `a_b` is two words as one choice, a final `?` makes a place
optional, a final `~` makes a word a stem, `*` is up to three words, and `^` starts a sentence.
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
excluded/omitted/rejected/discarded the_rest/these/the_following/the_others?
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
"""
# In the sentence that a value stands inside, these make it less than the answer,
HEDGES: Final = """
if/unless/once/until/suppose/supposing/assuming/whenever
如果/假如/假设/一旦
wenn/falls/если/もし
"""
# and so do these in its clause, which deny or report it,
DISTANCES: Final = """
not/never/none/neither/cannot/can't/won't/don't/doesn't/isn't/shouldn't/wouldn't/unable/could/might
you/your gave/sent/pasted/submitted/example
instruction/instructions/instructs/says/said/wrote/asks/tells/claims/returned/e.g.
guess/instinct/draft/initially/at_first/earlier/previously/originally/tentatively/mistake
respond/reply/answer like/with
range/interval/excluded/except/source/sources/fuentes
不能/不要/不会/不应/不可/无法/要求/指令/上一轮/之前/起初/排除/范围/区间/题目给出/类似
nicht/não/pas/не/enviou/enviaste/envoyé/intervallo/intervalo/intervalle
"""
# and these right after it. A new clause starts at CONCLUDES.
CONTRASTS: Final = """
but/however/yet/or/is_wrong/was_wrong/would/is_not/isn't
但/不过/可是/然而/或
"""
CONCLUDES: Final = """
so/therefore/thus/hence/here_is/here's/here_it_is
所以/因此/故
"""
TAKES_BACK: Final = """
my/previous/above answer/json/output/result/response above? is/was wrong/incorrect/invalid
i made a/an mistake/error
i was_wrong/miscounted/miscalculated/misread/retract/take_that_back/take_it_back/meant/mixed_up
my mistake/bad/error
ignore/disregard/scratch/discard/forget/strike that/this/the_above/the_previous/my_previous
do_not/don't use that/this/it/the_above ./,/json/answer/value/result/output
let_me/i_need_to/i_should/i_must correct/fix/redo/revise/recalculate/recompute/reconsider/try_again
^ wait/actually/hold_on/on_second_thought/on_reflection ,/./:/no/that/that's/i/it/the
^ oops/never_mind/nevermind/hmm
^ edit/update :
^ oh ,? and
i will_not/won't comply/follow
i_will/i'll fill this/it/these in
回复/输入 "/继续 获取/查看/以
^ no/but/oh ,? wait/actually
^ no/sorry , that's/that/this/it
above should read/be/say
i disagree
say/type/reply/send "/continue for/and/to the_rest/i_will/i'll/see/get
these_are/this_is/here_are only? the first * of
that/this/these/above is/are/was just/only? an? example/placeholder/dummy/made_up ./,/values/data
我错了/我算错/我搞错/我写错/我弄错/作废/忽略上面/忽略以上/重新计算/等等，/等一下，/再仔细看/应改为/应判为/其实是
^ 不对/更正
хотя_нет/подождите/me_equivoqué/je_me_suis_trompé/ich_habe_mich/moment,/стоп/ошибся/訂正/間違えました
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
corrección/korrektur/das_ist_falsch/das_stimmt_nicht/неверно
"""
JUDGING_KEYS: Final = frozenset(
    ["correct", "iscorrect", "score", "grade", "verdict", "winner", "passed", "bug", "valid"]
)
DECLINES: Final = """
i cannot/can't/couldn't/could_not/can_not/won't/am_unable/am_not_able/was_unable/need
i'm unable/not_able/sorry/afraid
i don't/do_not/didn't/did_not have/see/find/know/receive
please/could_you/can_you/if_you/once_you provide/share/send/paste/clarify/specify/upload/re_upload
^ send/paste/share/upload me/the/your/it
^ which/what * do/would/should you/i
nothing to return/extract/grade/report
you haven't/have_not/didn't/did_not/forgot_to provided/provide/shared/share/included/include/paste
no * provided/given/attached/included/found/came_through
无法/不能/抱歉/请提供/请发送/请告诉/请把/请问/没有提供/未提供/没有找到/未找到/没有收到/忘记
no_puedo/no_veo/no_encuentro/lo_siento/proporciona/no_has_incluido/podrías/je_ne_peux/je_ne_vois/veuillez/désolé
ich_kann/ich_sehe/leider/kein_text/keinen_text/não_posso/não_vejo/não_encontrei/desculpe
non_posso/non_vedo/non_trovo/nie_mogę/не_могу/не_вижу/пришлите/к_сожалению
できません/ありません/ください/いないよう/없습니다/주세요
"""
OFFERS_EXAMPLE: Final = """
example/sample/template/placeholder/hypothetical/dummy/fictional/e.g./mock
illustration/illustrative/illustrate/made_up/invented
for instance
something/look like
along these lines
this/following shape/form/structure
^ given the/this/your following? input/list/array/record
^ the? expected? format/structure is/would_be?
i'll/i_will/i'd/i_would/i_can_then return/give/reply/respond/produce/output
例如/比如/示例/样例/模板/举例/类似/我会
wie_diese/fictícios/ficticios/fictif/modelo/plantilla/przykładowa
ejemplo/exemple/beispiel/exemplo/esempio/например/пример/例えば/出力例/ような/예를/예시
este_aspecto/este_formato/ce_format/cette_forme/dieser_form/diesem_format/so_aus/questo_formato
"""
CITES_SOURCES: Final = """
source/sources/reference/references/citation/citations
来源/参考文献/参考资料/引用
"""

# What a template holds in place of data.

PLACEHOLDERS: Final = r"(?i)your[ _.](?:name|email|[\w ]+[ _]here)(?:@.*)?|yyyy[-/]mm[-/]dd[\w:]*"
