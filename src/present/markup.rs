//! A document as text to paste into a forum, a notebook or a paper.

use serde::{Deserialize, Serialize};

use super::document::{Block, Math, Span, Table, Text};
use super::number::SUPERSCRIPTS;
use crate::link::values::choices;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Markup {
    /// Markdown with formulas between dollar signs, and tables as GitHub has them.
    Markdown,
    /// A part of a document, which needs no package.
    Latex,
}

choices!(Markup { Markdown => "Markdown", Latex => "LaTeX" });

impl Markup {
    pub fn write(self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block)).collect::<Vec<_>>().join("\n\n")
    }

    fn block(self, block: &Block) -> String {
        match (block, self) {
            (Block::Heading(heading), Self::Markdown) => format!("## {}", self.plain(heading)),
            (Block::Heading(heading), Self::Latex) => {
                format!(r"\subsection*{{{}}}", self.plain(heading))
            }
            (Block::Paragraph(text) | Block::Note(text), _) => self.text(text),
            (Block::List(items), Self::Markdown) => {
                lines(items, |item| format!("- {}", self.text(item)))
            }
            (Block::List(items), Self::Latex) => {
                let items = lines(items, |item| format!(r"\item {}", self.text(item)));
                format!("\\begin{{itemize}}\n{items}\n\\end{{itemize}}")
            }
            (Block::Formula(math), Self::Markdown) => format!("$${}$$", formula(math)),
            (Block::Formula(math), Self::Latex) => format!(r"\[ {} \]", formula(math)),
            (Block::Table(table), _) => self.table(table),
            (Block::Chart(chart), _) => self.table(&chart.data),
            (Block::Details { summary, blocks }, _) => {
                format!("{}\n\n{}", self.strong(&format!("{summary}.")), self.write(blocks))
            }
        }
    }

    fn table(self, table: &Table) -> String {
        let row = |cells: Vec<String>| match self {
            Self::Markdown => format!("| {} |", cells.join(" | ")),
            Self::Latex => format!(r"{} \\", cells.join(" & ")),
        };
        let head = row(table.columns.iter().map(|column| self.plain(column)).collect());
        let body =
            lines(&table.rows, |cells| row(cells.iter().map(|cell| self.text(cell)).collect()));
        let figures = table.columns.len().saturating_sub(1);
        match self {
            Self::Markdown => format!("{head}\n| --- |{}\n{body}", " ---: |".repeat(figures)),
            Self::Latex => format!(
                "\\begin{{tabular}}{{l{}}}\n{head} \\hline\n{body}\n\\end{{tabular}}",
                "r".repeat(figures)
            ),
        }
    }

    fn text(self, text: &Text) -> String {
        let span = |span: &Span| match span {
            Span::Plain(words)
            | Span::Pattern(words)
            | Span::Float { shown: words, .. }
            | Span::Link { label: words, .. } => self.plain(words),
            Span::Strong(_, words) => self.strong(words),
            Span::Answer(answer) => self.plain(&answer.shown()),
            Span::Math(math) => format!("${}$", formula(math)),
        };
        text.0.iter().map(span).collect()
    }

    fn strong(self, words: &str) -> String {
        match self {
            Self::Markdown => format!("**{}**", self.plain(words)),
            Self::Latex => format!(r"\textbf{{{}}}", self.plain(words)),
        }
    }

    fn plain(self, words: &str) -> String {
        let escape = |mark: char| match mark {
            '\\' | '*' | '_' | '[' | ']' | '<' | '|' | '`' | '$' => format!(r"\{mark}"),
            '\u{A0}' => " ".to_owned(),
            _ => mark.to_string(),
        };
        match self {
            Self::Markdown => words.chars().map(escape).collect(),
            Self::Latex => escape_latex(words),
        }
    }
}

fn lines<T>(items: &[T], line: impl Fn(&T) -> String) -> String {
    items.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn formula(math: &Math) -> String {
    let both = |pair: &[Math; 2]| pair.each_ref().map(formula);
    match math {
        Math::Name(name) if name.len() == 1 => name.clone(),
        Math::Number(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => digits.clone(),
        Math::Name(words) | Math::Number(words) => {
            format!(r"\textrm{{{}}}", Markup::Latex.plain(words))
        }
        Math::Operator(sign) => {
            latex_command(*sign).map_or_else(|| sign.to_string(), str::to_owned)
        }
        Math::Row(parts) => parts.iter().map(formula).collect::<Vec<_>>().join(" "),
        Math::Over(pair) => format!(r"\frac{{{}}}", both(pair).join("}{")),
        Math::Power(pair) => format!("{{{}}}", both(pair).join("}^{")),
        Math::Subscript(pair) => format!("{}}}", both(pair).join("_{")),
    }
}

/// Any text as LaTeX that needs no package, and prints what was written.
fn escape_latex(text: &str) -> String {
    let (mut written, mut previous) = (String::new(), None);
    for letter in text.chars() {
        // TeX would join these pairs into a dash or a quotation mark.
        if matches!((previous, letter), (Some('-' | '–'), '-') | (Some('\''), '\'')) {
            written += "{}";
        }
        written += &latex_character(letter);
        previous = Some(letter);
    }
    written
}

fn latex_character(letter: char) -> String {
    match letter {
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!(r"\{letter}"),
        '\u{A0}' => "~".to_owned(),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' | '~' => format!(r"\{letter}{{}}"),
        // After `\\` or `\item`, these would be read as part of the command.
        '[' | '*' => format!("{{{letter}}}"),
        '⁻' => r"\textsuperscript{-}".to_owned(),
        _ if let Some(digit) = SUPERSCRIPTS.iter().position(|&raised| raised == letter) => {
            format!(r"\textsuperscript{{{digit}}}")
        }
        _ if let Some(command) = latex_command(letter).or_else(|| greek(letter)) => {
            format!("${command}$")
        }
        _ if let Some(slot) = cyrillic(letter) => {
            format!(r"{{\font\cyrillic=wncyr10 \cyrillic\symbol{{{slot}}}}}")
        }
        _ if is_in_standard_fonts(letter) => letter.to_string(),
        _ => format!(r"$\langle$U+{:04X}$\rangle$", u32::from(letter)),
    }
}

/// Mathematics for a sign that the standard text font lacks.
fn latex_command(sign: char) -> Option<&'static str> {
    Some(match sign {
        '−' => "-",
        '<' => "<",
        '>' => ">",
        '|' => "|",
        '′' => "'",
        '≈' => r"\approx",
        '≤' => r"\le",
        '≥' => r"\ge",
        '≠' => r"\ne",
        '×' => r"\times",
        '÷' => r"\div",
        '⋯' => r"\cdots",
        '∑' => r"\sum",
        '∞' => r"\infty",
        '√' => r"\surd",
        _ => return None,
    })
}

/// TeX has no names for the letters that look like Latin ones.
fn greek(letter: char) -> Option<&'static str> {
    const CAPITALS: &str = r"A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma \Sigma T \Upsilon \Phi X \Psi \Omega";
    const SMALL: &str = r"\alpha \beta \gamma \delta \epsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \phi \chi \psi \omega";
    let (names, first) = if letter < 'α' { (CAPITALS, 'Α') } else { (SMALL, 'α') };
    names.split(' ').nth(u32::from(letter).checked_sub(first.into())? as usize)
}

/// A letter's place in the AMS Cyrillic font, which comes with LaTeX.
fn cyrillic(letter: char) -> Option<usize> {
    const SLOTS: &str = "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁ  ЅЯюжйё  ѕя                                 \
        АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ   ЬЪ абцдефгхијклмнопчрстувщшыз   ьъ";
    SLOTS.chars().position(|slot| slot == letter).filter(|_| letter != ' ')
}

fn is_in_standard_fonts(letter: char) -> bool {
    const LATIN_BUT_MISSING: &str = "«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
    matches!(letter, ' '..='~' | '¡'..='ſ') && !LATIN_BUT_MISSING.contains(letter)
        || "‘’“”–—…€→".contains(letter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::fraction;
    use crate::present::document::{Answer, text};

    fn sample() -> Vec<Block> {
        let unknown = Math::name("x").subscript(Math::number("HT"));
        let share = Answer::percent(&fraction(2, 3));
        vec![
            Block::Heading("A_B & 26¹⁰".to_owned()),
            Block::List(vec![text!("{player} has {share}.", player = Span::strong("HT"), share)]),
            Block::Formula(Math::equation([
                unknown,
                Math::sum([
                    Math::fraction(&fraction(1, 2)),
                    Math::number(2).power(Math::name("n")),
                ]),
            ])),
            Block::Table(Table::new("Sample", &["A", "B"], vec![vec!["|".into(), "5%".into()]])),
        ]
    }

    #[test]
    fn markdown_keeps_formulas_and_tables_and_escapes_the_rest() {
        let expected = r"## A\_B & 26¹⁰

- **HT** has ≈ 66.67%.

$$x_{\textrm{HT}} = \frac{1}{2} + {2}^{n}$$

| A | B |
| --- | ---: |
| \| | 5% |";
        assert_eq!(Markup::Markdown.write(&sample()), expected);
    }

    #[test]
    fn latex_has_commands_for_what_is_not_on_a_keyboard() {
        let expected = r"\subsection*{A\_B \& 26\textsuperscript{1}\textsuperscript{0}}

\begin{itemize}
\item \textbf{HT} has $\approx$~66.67\%.
\end{itemize}

\[ x_{\textrm{HT}} = \frac{1}{2} + {2}^{n} \]

\begin{tabular}{lr}
A & B \\ \hline
$|$ & 5\% \\
\end{tabular}";
        assert_eq!(Markup::Latex.write(&sample()), expected);
    }

    #[test]
    fn text_prints_as_it_was_written() {
        for (text, expected) in [
            ("1--1", "1-{}-1"),
            ("a<b é", "a$<$b é"),
            ("Ωα", r"$\Omega$$\alpha$"),
            ("А", r"{\font\cyrillic=wncyr10 \cyrillic\symbol{65}}"),
            ("ъ", r"{\font\cyrillic=wncyr10 \cyrillic\symbol{127}}"),
            ("正", r"$\langle$U+6B63$\rangle$"),
        ] {
            assert_eq!(escape_latex(text), expected);
        }
    }
}
