"""Regular expressions for the labels of turns that are not the model's."""

from typing import Final

USER_LABELS: Final = (
    "user|human|customer|usuario|usuário|utilisateur|benutzer|nutzer|utente|пользователь"
    "|用户|用戶|ユーザー|사용자"
)
QUESTION_LABELS: Final = "question|pregunta|pergunta|frage|domanda|вопрос|質問|질문"
ANSWER_LABELS: Final = (
    "final answer|respuesta final|resposta final|réponse finale|risposta finale|endgültige antwort"
    "|окончательный ответ|最终答案|最终回答|最終回答|최종 답변"
)
RESULT_LABELS: Final = (
    r"(?:(?:tool|function)[ _]?)?(?:r[eé]sult\w*|risultat\w|observa\w+|output|response)"
    "|tool|osservazione|ergebnis|beobachtung|hasil|wynik|результат|наблюдение"
    "|(?:工具|返回|执行)?(?:结果|返回|输出)|观察|結果|観察|결과|관찰"
)
