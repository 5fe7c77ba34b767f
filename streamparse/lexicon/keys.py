"""What keys tell of the values under them, and words for scalars.

`{"result": [...]}` holds the answer, and `{"exclude": [...]}` does not. So nothing is listed that
could deny, doubt, date or illustrate what it holds: no `error`, `draft`, `previous` or `sample`.
English nouns are in the singular and in lower case, unless their plural is irregular.
"""

from __future__ import annotations

from typing import Final


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They may hold any answer, a scalar too.
ANSWER_KEYS: Final = _words(
    """
    answer content data json output response result value finalanswer finalresult finaloutput
    $parametername $parametervalue
    答案 内容 数据 输出 回答 回复 响应 结果 值 最终答案 最终结果 內容 數據 輸出 結果
    """
)

# They may hold an object or a list: any answer, and a tool's arguments too.
HOLDER_KEYS: Final = _words(
    """
    arg argument array body element entry field item kwarg list object param parameter payload
    property record root row
    参数 列表 数组 对象 属性 字段 条目 记录 參數
    """
)

# What an answer may be, or be a list of.
PLAIN_NOUNS: Final = _words(
    """
    account action activity actor address agenda album analysis analyses animal annotation
    appointment article aspect assessment asset attendee attribute author award bill book booking
    brand bug business candidate caption car card category chapter character chart child children
    chunk citation city claim class classification clause client cluster code collection color
    colour column comment company component concept config configuration contact contract
    conversation coordinate country course criteria criterion currency customer date day decision
    definition department description destination detail device diagnosis dialogue dish doc
    document domain drug edge education email employee entity episode evaluation event exercise
    expense experience extraction fact faq feature feedback file film finding flashcard flight food
    form fruit game genre goal grade graph group guest hashtag headline highlight hotel id idea
    image index indices info information ingredient insight instruction intent inventory invoice
    itinerary job keyphrase keypoint keyword label landmark language lead lesson line link listing
    location match meal measurement medication meeting member memory menu metadata metric milestone
    module movie name news node note number offer option order organisation organization outline
    page pair paper paragraph participant passage path patient payment people person persona pet
    phone photo phrase place plan planet player poem point post prediction preference price product
    profile project quantity query question quiz quote rating reading receipt recipe recommendation
    relation relationship report requirement reservation resource restaurant resume review role
    room route rule scene schedule score search section segment sentence sentiment service setting
    shape skill slide snippet solution song speaker species stat statement statistic step
    stock story
    student subject subtask suggestion summary symptom synonym table tag takeaway task team term
    text theme ticket tip title todo token tool topic track transaction translation trip triple
    triplet tweet url user vehicle vendor venue verdict video weather word
    人 人物 人员 用户 客户 学生 员工 作者 联系人 姓名 名称 名字 信息 详情 资料 档案 公司 组织 机构
    产品 商品 订单 发票 收据 交易 价格 地址 城市 国家 地点 位置 日期 事件 活动 会议 日程 行程 航班
    酒店 餐厅 天气 任务 步骤 计划 项目 关键词 关键字 标签 类别 分类 主题 标题 摘要 总结 要点 大纲
    文章 新闻 文档 文件 文本 段落 句子 单词 词语 章节 书籍 图书 电影 歌曲 角色 故事 食谱 菜谱 食材
    实体 关系 三元组 节点 事实 评论 评价 评分 分数 情感 意图 分析 报告 翻译 译文 建议 推荐 题目 选项
    技能 简历 课程 数字 颜色 水果 动物 链接 邮箱 清单 名单 表格 特征 指标 症状 诊断 药物 患者
    """
)

# They may come before such a noun: `extracted_entities`.
PLAIN_ADJECTIVES: Final = _words(
    """
    all complete detected extracted final found full generated identified key main named parsed
    recommended relevant structured top
    全部 所有 最终 主要 提取 提取的 抽取 生成 生成的 解析 识别 相关
    """
)

# They may follow one, as the keys of the first two lists may: `user_info`, `keyword_list`.
NOUN_ENDINGS: Final = _words("detail info information name profile 信息 详情 资料 清单 名单 名称")

# Further things that a field may list. They are no wrappers, since some may stand for a role.
OTHER_THINGS: Final = _words(
    """
    alias amenity artist assignee bcc cast cc channel cuisine dependency director extension folder
    framework friend hobby host industry interest invitee library material model owner package
    passenger platform publisher recipient region repository reviewer size source sport state stop
    subreddit technology ticker to topping value
    autor autoren autore autori auteur ciudad ciudades ville stadt städte città cidade etiqueta
    étiquette ingrediente ingrédient zutaten idioma langue sprachen nombre nom namen tema thème
    themen авторы города теги имена タグ 著者 都市 材料 태그 저자 도시
    """
)
# Keys whose list a model may replace by a remark ("All good") or a span ("mon-wed").
REMARKED_ON: Final = _words(
    """
    action analysis analyses answer assessment bug comment content data date day decision detail
    diagnosis drug evaluation event feedback finding highlight info information insight match
    medication note output prediction question rating recommendation report requirement response
    result review schedule solution suggestion summary symptom task ticket tip todo verdict
    abnormality alert allergen allergy anomaly blocker breach caveat change complaint complication
    concern condition conflict contraindication correction defect deviation difference discrepancy
    duplicate effect error exception failed failure fault fix flag flaw gap hazard improvement
    incident inconsistency interaction invalid issue limitation missing mistake objection
    observation problem remark restriction risk threat typo violation vulnerability warning weakness
    sintoma síntoma advertencia alergia alerte allergie anomalie aviso défaut erreur erro errore
    fallo observacione problema problème remarque riesgo risco risque
    信息 详情 日期 任务 评论 评价 分析 报告 建议 推荐 症状 诊断 药物 总结 摘要
    """
)
# Money and counts, which are often thousands and hardly ever have three decimals.
AMOUNTS: Final = _words(
    """
    amount balance budget cost count deposit fare fee income inhabitant mileage odometer payment
    population price rent revenue salary subtotal total visitor wage
    brutto einkommen gehalt gesamt kaution kilometerstand laufleistung netto costo coste habitante
    importe monto población poblacion precio salario saldo sueldo alquiler ingreso presupuesto
    kilometraje aluguel população preco preço salário quilometragem abitanti importo prezzo
    stipendio totale affitto canone chilometraggio loyer montant prix salaire kilométrage huur
    inwoner totaal salaris biaya gaji harga jumlah ongkir penduduk sewa tagihan fiyat kira maaş
    nüfus toplam tutar ücret valor giá gia lương tiền cena kwota
    """
)
# The same in languages that join words: `kaltmiete`, `verkoopprijs`.
AMOUNT_ENDINGS: Final = (
    *("betrag", "einwohner", "einwohnerzahl", "anzahl", "kosten", "miete", "preis"),
    *("preise", "summe", "umsatz", "bedrag", "prijs", "beløb", "pris"),
)

BOOLEAN_WORDS: Final = {"true": True, "yes": True, "false": False, "no": False}
NULL_WORDS: Final = _words("null none")
# A text with one of these may stand for no item, or for many.
NOT_ITEMS: Final = NULL_WORDS | _words(
    """
    0 n/a na n.a k.a nil undefined unknown unspecified unavailable unlisted unnamed unclear
    undisclosed missing absent omitted empty blank zero negative denied denies nka nkda tbd tba
    pending false true yes no not nope nothing nobody never neither without
    ok okay fine good clean clear normal unremarkable pass passed valid correct compliant safe
    healthy done complete success lgtm low minimal minor negligible anonymous redacted see above
    all any both every everyone everybody everything various several many multiple same etc
    whole entire worldwide weekdays weekends daily
    kein keine keiner keines nein nicht nichts ohne unbekannt leer alle aucun aucune rien pas
    sans néant inconnu vide tous ningún ninguno ninguna nada sin desconocido varios todos niega
    nega negado nenhum nenhuma não nao sem desconhecido nessun nessuno nessuna niente nulla non
    senza sconosciuto tutti geen niets nvt onbekend ingen inga inget ei brak nie nincs niciun
    nimic nema nihil žádné yok tidak tiada wala hakuna không нет не ничего без немає отсутствует
    отсутствуют неизвестно لا بدون אין नहीं 空 不详 不明
    """
)
UNSPACED_DENIAL: Final = r"\A(?:暂|暫)?[无無没沒未]|なし|ない\Z|ありません|없|ไม่มี"
CONJUNCTIONS: Final = _words("and or oder sowie oraz atau hoặc veya plus و")
UNSPACED_AND: Final = r"\w[和与與及或とや]\w"
# Labels that are no symbols, so that their letter case means nothing.
TWO_LETTER_WORDS: Final = _words("no ok on up go ja si sí")
