"""What the cards say. Lines are broken by hand, to fit a card."""

from dataclasses import dataclass
from textwrap import fill

from doigt.game import Kind
from doigt.language import catalogue

_LETTERS_A_LINE = 36


@dataclass(frozen=True)
class Words:
    language: str
    title: str
    printing: str
    names: dict[Kind, str]
    effects: dict[Kind, str]
    players: str
    help_title: str
    any_hit: str
    plus: str
    turn_title: str
    turn: list[str]

    def name(self, kind: Kind) -> str:
        """A card with no wording here takes the game's own."""
        return self.names.get(kind) or catalogue(self.language).gettext(kind.about.name)

    def effect(self, kind: Kind) -> str:
        told = catalogue(self.language).gettext(kind.about.effect)
        return self.effects.get(kind) or fill(told, _LETTERS_A_LINE)


WORDS = {
    "en": Words(
        language="en",
        title="doigt: cards",
        printing="Print at 100% on card, both sides, flipped on the long edge.\n"
        "To play, keep the {count} cards whose face shows your number of players.",
        names={Kind.RED: "Red card", Kind.THIEF: "Thief", Kind.DOUBLE: "Double"},
        effects={
            Kind.RED: "Also take the top card\nof the draw pile, if its\nnumber is your call.",
            Kind.THIEF: "Also take the top card of\nevery opponent whose\nnumber is your call.",
            Kind.DOUBLE: "Two cards, a finger on each.\nMatch either count\nand take both cards.",
        },
        players="Players:",
        help_title="Help card",
        any_hit="Right call? Take the turned card.",
        plus="+ is the most fingers there can be.\nThe biggest pile wins.",
        turn_title="A round",
        turn=[
            "Turn the top card. For a double,\nlay the next one beside it.",
            "Everyone rests a finger on a pad.\nDouble, or two players: both pads.",
            "Three ticks. On the fourth, the\ncaller says a number and\neveryone lifts or stays.",
            "Hold still until the tone ends.",
            "As many fingers left as you\n"
            "called? You win the card.\nIf not, the next player calls.",
            "Cards in the device? Tap\ntwice to claim your win.",
        ],
    ),
    "fr": Words(
        language="fr",
        title="doigt : cartes",
        printing="Imprimez à 100 % sur papier épais, recto verso, retourné sur le bord long.\n"
        "Pour jouer, gardez les {count} cartes dont la face porte votre nombre de joueurs.",
        names={Kind.RED: "Le Bouton", Kind.THIEF: "Sploch’", Kind.DOUBLE: "Au poil"},
        effects={
            Kind.RED: "Prends aussi le dessus de\nla pioche si son nombre\nest ton annonce.",
            Kind.THIEF: "Prends aussi le dessus de\n"
            "chaque paquet adverse dont\nle nombre est ton annonce.",
            Kind.DOUBLE: "Deux cartes, un doigt sur\n"
            "chacune. Un des comptes est\njuste ? Prends les deux.",
        },
        players="Joueurs :",
        help_title="Aide de jeu",
        any_hit="Réussie ? Prends la carte retournée.",
        plus="+ vaut le maximum de doigts possible.\nLe plus gros paquet gagne.",
        turn_title="Une manche",
        turn=[
            "Retournez une carte. Au poil ?\nPosez la suivante à côté.",
            "Chacun pose un doigt. Au poil,\nou à deux joueurs : deux doigts.",
            "Trois bips. Au quatrième,\n"
            "l’annonceur dit un nombre et\nchacun lève le doigt ou le laisse.",
            "Ne bougez plus pendant le son.",
            "Il reste autant de doigts que tu\nl’as dit ? Tu gagnes la carte.\n"
            "Sinon, le suivant annonce.",
            "Cartes dans l’appareil ? Tape\ndeux fois pour prendre la carte.",
        ],
    ),
}
