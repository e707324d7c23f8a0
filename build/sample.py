"""Typeset the sample document that an empty vault offers. Every name and figure in it is invented.

python build/sample.py
"""

from pathlib import Path

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A5
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

TARGET = Path(__file__).resolve().parents[1] / "resources" / "sample" / "Larkspur briefing.pdf"
TITLE = "Larkspur Tidal: Project Briefing"
GREEN = HexColor("#1d5c47")

COMPANY = {
    "The company": [
        "Larkspur Tidal builds turbines that make electricity from tidal currents. Ingrid Halloran founded Larkspur "
        "Tidal in 2016. She was born in Bergen and studied marine engineering at Westray College. The company is "
        "based in Port Averly and employs 84 people.",
        "Tomas Adeyemi is the chief engineer of Larkspur Tidal. He designed the Petrel turbine. Before he joined the "
        "company, Tomas Adeyemi worked for Northgate Marine.",
    ],
    "Partners": [
        "Larkspur Tidal acquired Fennick Composites in 2021. Fennick Composites makes the blades of the Petrel "
        "turbine. Clara Voss founded Fennick Composites, which is based in Dunmore.",
        "Northgate Marine installs the turbines and owns the crane ship Aurelia. Meridian Bank finances the Skerry "
        "Sound project with a loan of 18 million euros.",
    ],
    "The Skerry Sound project": [
        "The Skerry Sound project will supply power to 5,200 homes. It consists of twelve Petrel turbines, which "
        "stand on the seabed at a depth of 38 metres. Priya Raman manages the project. Installation begins on "
        "14 May 2028.",
    ],
}
TERMS = {
    "Terms of supply": [
        "Averly Energy buys all the electricity from the project for fifteen years. Invoices must be paid within "
        "45 days of receipt. Either party may end the agreement by giving six months' written notice.",
        "Each turbine carries a warranty of seven years. The warranty does not cover damage from ships' anchors.",
    ],
    "Care of the site": [
        "Divers inspect every turbine twice a year. No work may take place in November, because grey seals breed in "
        "the sound during that month. Westray College monitors the seals.",
    ],
    "Budget": [],
}
BUDGET = [
    ("Item", "Supplier", "Cost"),
    ("Blades", "Fennick Composites", "€6.4 million"),
    ("Installation", "Northgate Marine", "€9.1 million"),
    ("Seabed cable", "Corrin Cable", "€3.8 million"),
    ("Seal monitoring", "Westray College", "€0.7 million"),
]

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10.5, leading=14.5, spaceAfter=7)
HEADING = ParagraphStyle(
    "heading", fontName="Helvetica-Bold", fontSize=12, leading=15, spaceBefore=12, spaceAfter=5, textColor=GREEN
)
NAME = ParagraphStyle("name", HEADING, fontSize=18, leading=22, spaceAfter=6)
NOTE = ParagraphStyle("note", BODY, fontName="Times-Italic", textColor=HexColor("#666666"))


def sections(texts: dict[str, list[str]]) -> list[Paragraph]:
    return [
        paragraph
        for heading, body in texts.items()
        for paragraph in (Paragraph(heading, HEADING), *(Paragraph(text, BODY) for text in body))
    ]


def main() -> None:
    style = [
        ("FONT", (0, 0), (-1, -1), "Times-Roman", 10.5),
        ("FONT", (0, 0), (-1, 0), "Times-Bold", 10.5),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, HexColor("#999999")),
    ]
    story = [
        Paragraph(TITLE, NAME),
        Paragraph("A sample for trying Hillock. Every name and figure is invented.", NOTE),
        *sections(COMPANY),
        PageBreak(),
        *sections(TERMS),
        Table(BUDGET, colWidths=(110, 130, 80), style=style),
    ]
    margins = {f"{side}Margin": 42 for side in ("left", "right", "top", "bottom")}
    SimpleDocTemplate(str(TARGET), pagesize=A5, title=TITLE, author="", invariant=True, **margins).build(story)


if __name__ == "__main__":
    main()
