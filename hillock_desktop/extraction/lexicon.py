"""Closed classes of English words that the extractor's rules consult."""

from hillock_desktop.domain.words import FUNCTION_WORDS


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = words(
    """about above across after against along alongside amid among around as at before behind below beneath beside
    besides between beyond by despite during except for from in inside into like near of off on onto outside over per
    since through throughout to toward towards under unlike until upon via with within without"""
)
# Capitalised only because they open a sentence.
OPENERS = (
    FUNCTION_WORDS
    | PREPOSITIONS
    | words(
        """all although another because both born each earlier either even every few following given hence here however
        instead last later meanwhile more moreover most neither nevertheless next no nor not now often once one only
        other otherwise please see several soon still then therefore though thus today tomorrow unless whereas while
        yesterday yet two three four five six seven eight nine ten dear"""
    )
) - {"may", "will", "us", "d", "m", "s", "t"}
PARTICLES = words("al bin da das de del della den der di do dos du el ibn la le van von y zu")
MALE_TITLES = words(
    """mr sir lord king prince duke earl count baron emperor pope father brother viscount marquess sultan tsar archduke
    bishop archbishop cardinal baronet"""
)
FEMALE_TITLES = words(
    "mrs ms miss dame lady queen princess duchess countess baroness empress sister madame archduchess"
)
HONORIFICS = words("mr mrs ms miss dr prof sir dame rev hon")
OFFICES = words(
    """president chairman chairwoman chair director ceo cfo cto coo secretary minister governor senator mayor judge
    justice professor captain colonel general lieutenant sergeant admiral inspector officer manager head founder
    chancellor ambassador commissioner treasurer representative congressman coach editor member chief"""
)
NOBLE_TITLES = words(
    """duke duchess earl count countess baron baroness viscount marquess marquis prince princess king queen lord
    elector electress margrave landgrave landgravine baronet"""
)
COMPANY_SUFFIXES = words("inc corp co ltd llc llp plc gmbh ag sa bv nv oy ab pty limited corporation incorporated")
ORGANISATION_NOUNS = COMPANY_SUFFIXES | words(
    """company university college school institute academy association society council committee commission department
    ministry agency bureau office administration bank group party club foundation museum hospital union army navy
    church board authority court congress senate parliament records studios pictures press airlines airways holdings
    partners industries systems technologies organization organisation service services firm band team league corps
    fund"""
)
PLACE_NOUNS = words(
    """city town village county district province state region island islands river lake mountain mount valley bay
    street road avenue park sea ocean kingdom republic municipality township borough commune country capital hamlet
    suburb settlement community states beach airport station"""
)
WORK_NOUNS = words(
    """film movie album song single novel book play opera series game documentary drama comedy musical ep thriller
    western short serial miniseries romance melodrama noir novella poem painting"""
)
MALE_NOUNS = words("man boy father son brother husband uncle nephew grandfather grandson boyfriend king prince widower")
FEMALE_NOUNS = words(
    """woman girl mother daughter sister wife aunt niece grandmother granddaughter girlfriend queen princess widow
    actress"""
)
KIN = words("father mother son daughter brother sister husband wife uncle aunt nephew niece cousin child parent")
PERSON_NOUNS = (
    MALE_NOUNS
    | FEMALE_NOUNS
    | OFFICES
    | words(
        """person child friend actor writer author singer artist politician player footballer poet composer producer
        engineer scientist lawyer doctor nurse teacher student patient employee tenant landlord applicant candidate
        witness defendant plaintiff driver owner colleague musician painter journalist filmmaker screenwriter cousin"""
    )
)
TIME_NOUNS = words(
    """year month week day night morning evening afternoon decade century quarter season spring summer autumn winter
    today yesterday tomorrow monday tuesday wednesday thursday friday saturday sunday"""
)
QUANTITY_NOUNS = words("million billion trillion thousand hundred percent % times years days months")

_COUNTRIES = """Afghan:Afghanistan Albanian:Albania Algerian:Algeria American:United_States Angolan:Angola
Argentine:Argentina Argentinian:Argentina Armenian:Armenia Australian:Australia Austrian:Austria Azerbaijani:Azerbaijan
Bangladeshi:Bangladesh Belarusian:Belarus Belgian:Belgium Bolivian:Bolivia Bosnian:Bosnia Brazilian:Brazil
British:United_Kingdom Bulgarian:Bulgaria Burmese:Myanmar Cambodian:Cambodia Cameroonian:Cameroon Canadian:Canada
Chilean:Chile Chinese:China Colombian:Colombia Congolese:Congo Costa_Rican:Costa_Rica Croatian:Croatia Cuban:Cuba
Cypriot:Cyprus Czech:Czech_Republic Czechoslovak:Czechoslovakia Danish:Denmark Dominican:Dominican_Republic
Dutch:Netherlands East_German:East_Germany Ecuadorian:Ecuador Egyptian:Egypt Emirati:United_Arab_Emirates
English:England Estonian:Estonia Ethiopian:Ethiopia Filipino:Philippines Philippine:Philippines Finnish:Finland
French:France Georgian:Georgia German:Germany Ghanaian:Ghana Greek:Greece Guatemalan:Guatemala Haitian:Haiti
Hong_Kong:Hong_Kong Hungarian:Hungary Icelandic:Iceland Indian:India Indonesian:Indonesia Iranian:Iran Iraqi:Iraq
Irish:Ireland Israeli:Israel Italian:Italy Ivorian:Ivory_Coast Jamaican:Jamaica Japanese:Japan Jordanian:Jordan
Kazakh:Kazakhstan Kenyan:Kenya Korean:Korea Kuwaiti:Kuwait Latvian:Latvia Lebanese:Lebanon Libyan:Libya
Lithuanian:Lithuania Luxembourgish:Luxembourg Macedonian:North_Macedonia Malaysian:Malaysia Malian:Mali Maltese:Malta
Mexican:Mexico Moldovan:Moldova Mongolian:Mongolia Montenegrin:Montenegro Moroccan:Morocco Namibian:Namibia
Nepalese:Nepal Nepali:Nepal New_Zealand:New_Zealand Nicaraguan:Nicaragua Nigerian:Nigeria North_Korean:North_Korea
Northern_Irish:Northern_Ireland Norwegian:Norway Pakistani:Pakistan Palestinian:Palestine Panamanian:Panama
Paraguayan:Paraguay Peruvian:Peru Polish:Poland Portuguese:Portugal Puerto_Rican:Puerto_Rico Qatari:Qatar
Romanian:Romania Russian:Russia Rwandan:Rwanda Saudi:Saudi_Arabia Scottish:Scotland Senegalese:Senegal Serbian:Serbia
Singaporean:Singapore Slovak:Slovakia Slovene:Slovenia Slovenian:Slovenia Somali:Somalia South_African:South_Africa
South_Korean:South_Korea Soviet:Soviet_Union Spanish:Spain Sri_Lankan:Sri_Lanka Sudanese:Sudan Swedish:Sweden
Swiss:Switzerland Syrian:Syria Taiwanese:Taiwan Tanzanian:Tanzania Thai:Thailand Tunisian:Tunisia Turkish:Turkey
Ugandan:Uganda Ukrainian:Ukraine Uruguayan:Uruguay Uzbek:Uzbekistan Venezuelan:Venezuela Vietnamese:Vietnam Welsh:Wales
West_German:West_Germany Yemeni:Yemen Yugoslav:Yugoslavia Zambian:Zambia Zimbabwean:Zimbabwe"""
COUNTRY_OF: dict[str, str] = dict(pair.replace("_", " ").split(":") for pair in _COUNTRIES.split())
COUNTRIES = frozenset(map(str.lower, COUNTRY_OF.values())) | words("america britain europe asia africa u.s. usa uk")
