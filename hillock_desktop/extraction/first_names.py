"""Common given names, as a hint of whether a name is a person's and which pronoun it takes."""

from hillock_desktop.extraction.lexicon import words

FEMALE = words(
    """abby abigail ada adelaide adele agatha agnes aisha alexandra alexis alice alicia alison allison amanda amber
    amelia amy ana andrea angela angie anita ann anna anne annette annie april ashley astrid audrey barbara beatrice
    beatrix becky bella beth betsy betty beverly bianca blanche bonnie brenda bridget brittany brooke camille carla
    carmen carol caroline carolyn carrie catherine cathy cecilia charlotte cheryl chloe christina christine cindy
    claire clara clare claudia colleen connie constance courtney cynthia daisy dana danielle daphne dawn debbie deborah
    denise diana diane dolly donna dora doris dorothy edith edna eileen elaine eleanor elena elisabeth eliza elizabeth
    ella ellen ellie elsa emily emma erica erin esther ethel eva eve evelyn faith fatima fiona florence frances gail
    gemma georgia gertrude gillian gina gladys gloria grace greta gwen hannah harriet hazel heather hedwig heidi helen
    helena helene hilary hillary holly ida ines ingrid irene iris isabel isabella isabelle jackie jacqueline jane janet
    janice jasmine jeanne jennifer jenny jessica jessie jill joan joanna joanne jocelyn josephine joy joyce judith judy
    julia julie juliet june karen karin kate katharine katherine kathleen kathryn kathy katie kay kelly kim kimberly
    kirsten kristen kristin laura lauren leah lena lillian lily linda lindsay lisa liz lois lorraine louisa louise
    lucia lucy lydia lynn mabel madeleine maggie marcia margaret margot maria marian marianne marie marilyn marion
    marjorie martha mary matilda maud maureen megan mei melanie melissa meredith michelle mildred miranda miriam molly
    monica muriel nancy naomi natalie natasha nell nicole nina nora norma olga olivia paige pam pamela patricia patty
    paula pauline pearl peggy penelope penny phoebe phyllis polly priya rachel rebecca renee rita roberta rosa rose
    rosemary rosie ruby ruth sally samantha sandra sara sarah shannon sharon sheila shirley sigrid simone sofia sonia
    sophia sophie stacy stella stephanie sue susan susanna suzanne sylvia tanya tara teresa tess theresa tiffany tina
    tracy ursula valerie vanessa vera veronica vicky victoria violet virginia vivian wendy whitney yoko yvonne zoe"""
)
MALE = words(
    """aaron abdul abraham adam adolf adrian ahmad ahmed al alan albert alberto alec alex alexander alfonso alfred ali
    allan allen alvin anders andre andreas andrew andy anthony anton antonio archie arnold arthur augustus barry ben
    benjamin bernard bert bill billy bob bobby boris brad bradley brandon brendan brett brian bruce bruno bryan calvin
    carl carlo carlos cecil charles charlie chris christian christopher chuck claude clifford clive colin conrad craig
    curtis dale dan daniel danny darren dave david dean dennis derek dick diego dmitri dominic don donald doug douglas
    duncan dylan earl ed eddie edgar edmund eduardo edward edwin eli emil eric erik ernest ernst ethan eugene evan
    felix ferdinand fernando francesco francis francisco francois frank franz fred frederick friedrich fritz gabriel
    gary gavin gene geoffrey georg george georges gerald gerard gilbert giovanni giuseppe glenn gordon graham greg
    gregory gustav guy hans harold harry harvey hassan hector heinrich henri henrik henry herbert herman hermann howard
    hugh hugo ian ibrahim igor isaac ivan jack jacob jacques jake james jan jason javier jay jeff jeffrey jeremy jerome
    jerry jesse jesus jim jimmy joe joel johan johann johannes john johnny jon jonathan jorge jose josef joseph josh
    joshua juan jules julian julius justin karl keith ken kenneth kevin kurt kyle larry lars laurence lawrence leo leon
    leonard leopold lewis liam lloyd lou louis luca lucas ludwig luigi luis luke malcolm manuel marc marcel marco
    marcus mario mark martin marvin matt matthew maurice max michael michel mick miguel mike mikhail milton mohammad
    mohammed muhammad nathan nathaniel ned neil nicholas nick nicolas nigel nikolai noah norman oliver omar oscar otto
    owen pablo patrick paul pedro pete peter phil philip philippe phillip pierre rafael raj ralph randy ray raymond
    reginald ricardo richard rick rob robert roberto rodney roger roland ron ronald ross roy rudolf rupert russell ryan
    sam samuel scott sean sebastian sergei seth shane sidney simon stanley stefan stephen steve steven stuart ted terry
    theodore thomas tim timothy todd tom tomas tommy tony trevor tyler victor vincent vladimir walter warren wayne
    werner wilhelm will william willie wolfgang zach"""
)
ALL = FEMALE | MALE
