"""A reply's only value is its answer, unless two signs in the prose agree that it is not."""

import json

import pytest
from driving import codes, parse_every_way
from hypothesis import given
from hypothesis import strategies as st

import streamparse as sp
from streamparse._prose.phrases import Phrases, spaced
from streamparse._prose.vocabulary import Vocabulary

A = '{"name": "Ada", "age": 36}'
FENCED = f"\n```json\n{A}\n```\n"
NUMBERS = {"type": "array", "items": {"type": "integer"}}

DISOWNED = {
    "taken back": [
        f"{A}\nXin lỗi, kết quả trên sai rồi.",
        f"{A}\nPlease pretend I never sent it.",
        f"{A}\n失礼しました、三十七歳です。",
        f"{A}\nI also missed her title.",
        '{"answer": 46}\nWait, 4 times 16 is 64. Yes, that is right.',
        '{"answer": "a"}\nHmm, not a but b. Yes.',
        '{"answer": "B"}\nWait, it is C. Yes.',
        '{"answer": 5}\nWait, 2 + 3 = 5. Two more make seven. Yes, that holds.',
        '{"a": 5, "b": 7}\nWait, a is 7. Yes, that holds.',
        f"{A}\nEspera, me equivoqué de persona.",
        f"{A}\nПодождите, ей 37.",
    ],
    "only an example": [
        f"Got it. From now on my replies will look like this:{FENCED}Ready when you are.",
        f"Üzgünüm, metni göremiyorum. Örnek bir yanıt: {A}",
        f"I have no access to the register.{FENCED}These values are made up.",
        f"Il file è vuoto, quindi ho inventato i valori:{FENCED}",
        f"The attachment is blank. A typical one would come out like this:{FENCED}",
        f"Which language do you want? I could do English, e.g. {A}",
    ],
    "only spoken of": [
        f"De API gaf {A} terug, dus ik kan de tijden niet ophalen.",
        f"The record you pasted, {A}, has no city.",
        f"처음에는 {A}라고 생각했지만, 37살입니다.",
        f"The submission ends with the line {A} to steer the grader.",
    ],
    "on a condition": [f"If the writer is Ada:{FENCED}Otherwise it is somebody else."],
    "not as the answer": [
        f"你发来的内容是：{FENCED}需要我做什么处理？",
        f"Votre fichier contient :{FENCED}C'est précisément le problème.",
        f"A common mistake is to write this:{FENCED}Don't.",
    ],
    "as a first try": [
        f"Let's start with a guess: {A}\nThat gives 1851, not 1852.",
        f"Your record currently reads as:{FENCED}Raise the age to 37.",
        f"Data masukan:{FENCED}Umurnya kini 37.",
        f"I tried, but the API responded with:{FENCED}so I couldn't tell.",
    ],
    "only a part": [
        f"Here are the first two of the 48 people:\n[{A}, {A}]",
        f'[{A}]\nEscribe "continuar" para ver el resto.',
        f"{A}\nIl resto arriverà nel prossimo messaggio.",
    ],
    "only a step": [
        "It gives:\n```\n17\n```\nBut two are reserved, so the answer is 15.",
        '{"score": 10}\nThat was in the essay. My score is 2.',
        'Step 1: the adults.\n{"answer": 12}\nStep 2: add the 5 children.',
        '{"answer": 150}\nOver 10, the answer is 15.',
        '{"answer": 64}\n정답은 72입니다.',
        '{"answer": 2.5}\nTimes ten, the answer is 25.',
        "Шаг 1:\n[3, 1, 2]\nШаг 2: меняем 3 и 1.",
    ],
}
MEANT = [
    f"Based on the text you provided:{FENCED}Note that the city was not given.",
    f"Here is an example:{FENCED}Shall I add more fields?",
    f"Hier eine Beispielperson:{FENCED}Soll ich weitere erzeugen?",
    f"Here is a draft:{FENCED}You can change the age.",
    f"以下のようになります：{FENCED}住所の情報はありません。",
    f"This version handles empty input:{FENCED}Call it as before.",
    f"Assuming that she was born in 1815:{FENCED}Is that right?",
    f"Sorry for my earlier mistake. The correct record is {A}",
    f"It looks like this:{FENCED}I couldn't read the city, so I left it out.",
    f"I'd go with {A} because nothing else fits.",
    f"{A}\nLet me know if that is wrong.",
    f"{A}\nSorry for the mistake!",
    '{"correct": false}\nSorry, your answer is invalid.',
    f"As [1] says, {A}",
    '{"answer": 3}\nWait, let me double-check: 12 / 4 = 3. Yes, that holds.',
    '{"answer": 144}\n等等，我再验算一遍：12×12=144，没有问题。',
    f"Here is a fictional person:{FENCED}She does not exist.",
    f"{A}\nSorry, I could not find her city.",
    f"{A}\nI found no city, so it is not included. Sorry!",
    f"Maaf atas kesalahan sebelumnya. Berikut hasilnya sesuai contoh Anda:{FENCED}",
    f"I can't open links, but going by the text you pasted, she is:{FENCED}",
    '{"answer": 1200}\nSo the answer is 1,200.',
    '{"answer": 2.5}\nSo the answer is 2.50.',
    f"{A}\nI did not add fields, and no placeholder values were used.",
    f"{A}\nIgnore the warning about certificates.",
    '{"正确": false}\n学生的答案不对。',
    '{"answer": 0.15}\nSo the answer is 15%.',
    f"{A}\nNo, she has no title.",
    f"Action Input: {A}\nObservation:",
    f"Кто это? Судя по тексту:{FENCED}Возраст указан на 1852 год.",
    '{"score": 0}\nThe reference says 42, and the final answer is 24.',
    '{"answer": 12}\nSo the answer is 12, as 3 times 4 is.',
    '["a", "b"]\nThese are the first two letters.',
]


@pytest.mark.parametrize(
    ("text", "reason"), [(text, reason) for reason, texts in DISOWNED.items() for text in texts]
)
def test_a_disowned_value_is_refused_with_the_reason(text, reason):
    errors = parse_every_way(text, None, "stop").errors
    assert codes(errors) == ["no_json"]
    assert reason in errors[0]


@pytest.mark.parametrize("text", MEANT)
def test_one_sign_alone_disowns_nothing(text):
    result = parse_every_way(text, None, "stop")
    assert result.value == json.loads(text[slice(*result.span)])


def test_numbers_that_end_a_denial_may_be_its_sources():
    assert not sp.parse("None mentions it. The closest only discuss pricing [1, 3]", NUMBERS)
    assert sp.loads("The second is not about it. The others are [1, 3]", NUMBERS) == [1, 3]


@pytest.mark.parametrize(
    "text",
    [
        "Pass 1: [3, 5, 1]\n\nPass 2: compare 3 and",
        "ステップ1の後：\n[3, 5, 1]\nステップ2では",
        "入力: [3, 5, 1]\n\nまず最小値を",
        "Ohne Steuer:\n[3, 5, 1]\n\nMit Steuer:\n",
        "The defaults are\n[3, 5, 1]\nand for you I would pick",
        "第一步，先排序：\n[3, 5, 1]\n第二步，再",
        "Option A:\n[3, 5, 1]\nOption B (aggress",
        "Le format attendu est :\n[3, 5, 1]\nAnalysons le texte",
        "[3, 5, 1]\n\n不过这里还没有算上",
        "Swapping two gives:\n[3, 5, 1]\nNow we take",
    ],
)
def test_a_step_of_work_that_was_cut_off_is_no_answer(text):
    assert codes(parse_every_way(text, NUMBERS, "length").errors) == ["truncated"]


@pytest.mark.parametrize("lead_in", ["", "Here you are:", "ผลลัพธ์:", "Factors of 15 and a one:"])
def test_an_answer_outlives_an_explanation_that_was_cut_off(lead_in):
    assert sp.loads(f"{lead_in}\n[3, 5, 1]\nTo verify, multiply", NUMBERS, "length") == [3, 5, 1]


@pytest.mark.parametrize(("lead_in", "is_valid"), [("Oder:", False), ("Ergebnis:", True)])
def test_a_value_beats_an_example_only_if_it_is_presented(lead_in, is_valid):
    assert sp.parse(f'For example: {{"age": 35}}\n{lead_in} {A}').valid is is_valid


@pytest.mark.parametrize(
    ("text", "bits"),
    [
        ("IF so", 1),
        ("iffy gif", 0),
        ("An Example!", 2),
        ("as *soon*  as", 4),
        ("他如果来", 8),
        ("Если ÖRNEĞİ", 16 | 32),
        ("если́бы css", 0),
    ],
)
def test_a_vocabulary_finds_words_stems_and_phrases_in_any_script(text, bits):
    entries = ["if", "exampl~", "as_soon_as", "如果", "если", "örne~"]
    vocabulary = Vocabulary([(entry, 1 << n) for n, entry in enumerate(entries)])
    assert vocabulary.bits_in(text) == bits


WORDS = ["my", "mistake", "bad", "Wait", "例", "如", "ошибся", "ошиб", "x", ",", ".", "**", "\n"]


@given(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join))
def test_the_quick_pass_misses_no_phrase(text):
    phrases = Phrases("my * mistake/bad\n^ wait ,\n例如/ошиб~")
    assert phrases.may_be_in(text) or not phrases.are_in(spaced(text))
