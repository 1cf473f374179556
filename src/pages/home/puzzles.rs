//! The puzzles that the home page offers. Each is a question, and none gives its answer away.

/// One of the three puzzles that the arcade is built around.
pub struct Feature {
    pub scene: Illustration,
    pub puzzle: Puzzle,
    /// What its button says.
    pub invitation: &'static str,
    /// A way straight into a game: its label and its link.
    pub game: (&'static str, &'static str),
}

/// What lies on a feature's play area.
pub enum Illustration {
    /// Two patterns of a coin, and a word on how they are flipped.
    Coins([&'static str; 2], &'static str),
    /// Dice with these faces, each beside a heap of as many counters.
    Heaps([usize; 3]),
}

pub struct Puzzle {
    pub title: &'static str,
    pub question: &'static str,
    /// Whose it is, or what it shows where it is nobody's.
    pub credit: &'static str,
    pub link: &'static str,
}

/// The way in for a teacher, which the menu has beside its pages: its label and its link.
pub const WITH_A_CLASS: (&str, &str) = ("With a class", "#/race?players=HHH,THH&section=class");

/// One for each kind of visitor: what it says, what is behind it, and its link.
pub const DOORS: [[&str; 3]; 3] = [
    ["Play", "Nim, alone or with a friend", "#/nim?heaps=3,4,5"],
    ["Ask", "exact odds for your own game", "#/ask?source=d6&until=different=6"],
    ["Teach", "real coins, with a class", WITH_A_CLASS.1],
];

/// The patterns that the house invites a newcomer to pick from.
pub const PICKS: [&str; 8] = ["HHH", "HHT", "HTH", "HTT", "THH", "THT", "TTH", "TTT"];

pub fn against_the_house(pick: &str) -> String {
    format!("#/race?players={pick}&mode=house")
}

pub const FEATURES: [Feature; 3] = [
    Feature {
        scene: Illustration::Coins(["HHH", "THH"], "one coin"),
        puzzle: Puzzle {
            title: "Penney’s game",
            question: "You pick three flips in a row, and then I pick mine. We flip one coin until \
                       one of them turns up. Is that an even bet?",
            credit: "Walter Penney, 1969",
            link: "#/race?players=HHH,THH",
        },
        invitation: "Run the race",
        game: ("Guess first", "#/race?players=HHH,THH&spoilers=off"),
    },
    Feature {
        scene: Illustration::Coins(["HT", "HH"], "a coin each"),
        puzzle: Puzzle {
            title: "A coin each",
            question: "You flip for heads then tails, and I flip for two heads. The first to get \
                       there wins, and a tie starts over. Whom would you back?",
            credit: "The Riddler, 2018",
            link: "#/race?players=HT,HH&coins=own",
        },
        invitation: "Find out",
        game: ("Guess first", "#/race?players=HT,HH&coins=own&spoilers=off"),
    },
    Feature {
        scene: Illustration::Heaps([3, 4, 5]),
        puzzle: Puzzle {
            title: "Dice Nim for a nickel",
            question: "Three dice set three heaps, and whoever takes the last counter wins. I put \
                       up a nickel. What should you stake to go first?",
            credit: "The Riddler, 2018",
            link: "#/dice-nim?heaps=3xd6",
        },
        invitation: "Price the bet",
        game: ("Play Nim", "#/nim?heaps=3,4,5"),
    },
];

pub const GALLERY: [Puzzle; 18] = [
    Puzzle {
        title: "Is there a best pattern?",
        question: "Set every pattern of three flips against every other. Which would you pick first?",
        credit: "Penney’s game, with odds by John Conway’s rule",
        link: "#/table?length=3",
    },
    Puzzle {
        title: "Pick any die",
        question: "Here are four odd dice. You choose first, and the higher roll wins. Which is the best?",
        credit: "Bradley Efron’s dice, told by Martin Gardner, 1970",
        link: "#/duel?players=d%7B0,0,4,4,4,4%7D,d%7B3,3,3,3,3,3%7D,d%7B2,2,2,2,6,6%7D,d%7B1,1,1,5,5,5%7D&mode=house",
    },
    Puzzle {
        title: "Does my roll beat yours?",
        question: "I roll nine four-sided dice, and you roll six ordinary ones. Whom would you back?",
        credit: "Project Euler, problem 205",
        link: "#/duel?players=9d4,6d6",
    },
    Puzzle {
        title: "After you",
        question: "We take turns to flip a coin, and the first head wins. What is it worth to go first?",
        credit: "A classic of taking turns",
        link: "#/race?players=H,H&coins=turns",
    },
    Puzzle {
        title: "The tortoise and the hare",
        question: "THTH takes longer to turn up than HTHH, on average. Must it lose a race?",
        credit: "Told by Martin Gardner",
        link: "#/race?players=THTH,HTHH",
    },
    Puzzle {
        title: "Four against three",
        question: "You need only HHH, and I need all of TTHH. Surely the shorter pattern wins?",
        credit: "Penney’s game with unequal lengths",
        link: "#/race?players=HHH,TTHH",
    },
    Puzzle {
        title: "A race through π",
        question: "In the digits of π, odd is heads and even is tails. Does HHH or THH come first?",
        credit: "Penney’s game with no luck in it",
        link: "#/race?players=HHH,THH&tosses=pi",
    },
    Puzzle {
        title: "The monkey’s typewriter",
        question: "A monkey hits letters at random. How long until it types ABRACADABRA?",
        credit: "A classic of waiting times",
        link: "#/race?players=ABRACADABRA&source=letters",
    },
    Puzzle {
        title: "The secret of Nim",
        question: "One idea beats everyone who does not know it. Can you find it in ten short levels?",
        credit: "From one heap to any position",
        link: "#/nim?mode=learn",
    },
    Puzzle {
        title: "Today’s Nim",
        question: "The same heaps for everyone, against a perfect player. Can you win without a slip?",
        credit: "A new puzzle every day",
        link: "#/nim?mode=daily",
    },
    Puzzle {
        title: "Never more than double",
        question: "Take from a heap of 20, at most twice what was taken last. How should you begin?",
        credit: "Fibonacci Nim, told by Michael Whinihan, 1963",
        link: "#/nim?heaps=20&take=double",
    },
    Puzzle {
        title: "Three, five, seven",
        question: "Take as many counters as you like from one heap. Can you be sure of the last?",
        credit: "Nim, solved by Charles Bouton, 1901",
        link: "#/nim?heaps=3,5,7",
    },
    Puzzle {
        title: "The Marienbad game",
        question: "Heaps of 1, 3, 5 and 7, and the last counter loses. Is it polite to let you start?",
        credit: "From the film Last Year at Marienbad, 1961",
        link: "#/nim?heaps=1,3,5,7&last=loses",
    },
    Puzzle {
        title: "Twenty-one",
        question: "Take one, two or three from a heap of 21, but not the last. Is there a system?",
        credit: "An old parlour game",
        link: "#/nim?heaps=21&last=loses&take=1-3",
    },
    Puzzle {
        title: "Two dice to a heap",
        question: "Roll a pair of dice for each heap of Nim. What is the first move worth now?",
        credit: "After The Riddler, 2018",
        link: "#/dice-nim?heaps=3x2d6",
    },
    Puzzle {
        title: "Six in a row",
        question: "A hundred flips hold a run of six alike. Should you suspect the coin?",
        credit: "Runs were worked out by Abraham de Moivre, 1738",
        link: "#/streak?patterns=HHHHHH,TTTTTT",
    },
    Puzzle {
        title: "Point for point",
        question: "In a hundred flips, I score for each HH and you for each HT. Is the game fair?",
        credit: "Posed by Daniel Litt, 2024",
        link: "#/score?players=HH,HT",
    },
    Puzzle {
        title: "Red and black",
        question: "Play Penney’s game for tricks, through a whole deck. Is it any fairer?",
        credit: "Steve Humble and Yutaka Nishiyama, 2010",
        link: "#/cards?players=BBR,RBB",
    },
];
