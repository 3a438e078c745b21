use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use proptest::prelude::*;

use super::*;
use cutcard_input::decode;

fn parse(text: &str) -> Result<DeckList> {
    DeckList::parse(&Source::typed("list", text))
}

/// The main deck, as `copies name tags...` for each line.
fn main_deck(text: &str) -> Vec<String> {
    let shown =
        |entry: &Entry| format!("{} {} {}", entry.copies, entry.name, entry.tags.join("|")).trim().to_owned();
    parse(text).unwrap().main.iter().map(shown).collect()
}

#[test]
fn every_way_of_setting_cards_aside_leaves_the_same_main_deck() {
    for text in [
        "4 Opt\n20 Island\n\n3 Negate\n",
        "\n\n4x Opt\n20 x Island\n\n\n3 Negate",
        "4 Opt\n\n20 Island\nSB: 3 Negate",
        "4 Opt\n\n20 Island\n\nSIDEBOARD:\n3 Negate",
        "// by me\n4 [INV] Opt\n20 Island\n// Sideboard (3)\n3 Negate",
        "About\nName Blue 2\n\nCompanion\n1 Jegantha\n\nDeck\n4 Opt (XLN) 65\n\n20 Island (M21) 263a *F*\n\nSideboard\n3 Negate",
        "Commander\n1 Talrand, Sky Summoner\n\n4 Opt\n20 Island",
        "1x Talrand (m13) 72 [Commander{top}]\n4 Opt ^Have,#37d67a^\n20 Island\n1 Negate [Maybeboard{noDeck}{noPrice},Draw]",
    ] {
        assert_eq!(main_deck(text), ["4 Opt", "20 Island"], "{text}");
    }
}

#[test]
fn names_keep_their_commas_accents_and_faces() {
    let text = "2 Fire // Ice (MH2) 290 [Removal,Card Draw]\n1 Lim-Dûl, the Necromancer #!win con #2-drop\n1 Pip-Boy 3000";
    assert_eq!(
        main_deck(text),
        ["2 Fire // Ice Removal|Card Draw", "1 Lim-Dûl, the Necromancer win con|2-drop", "1 Pip-Boy 3000"]
    );
}

#[test]
fn pokemon_headings_tag_their_cards_and_their_numbers_are_ignored() {
    let text = "Pokémon: 1\n2 Mew ex MEW 151\n1 Mew ex PR-SV 53 PH\n\nTrainer: 9\n4 Pokégear 3.0 SVI 186\n\nEnergy: 1\n8 Basic {P} Energy SVE 5\n\nTotal Cards: 15";
    assert_eq!(
        main_deck(text),
        ["2 Mew ex Pokémon", "1 Mew ex Pokémon", "4 Pokégear 3.0 Trainer", "8 Basic {P} Energy Energy"]
    );
    assert!(parse(text).unwrap().notes.is_empty());
    assert!(parse(&text.replace("Cards: 15", "Cards: 60")).unwrap().notes[0].contains("60"));
}

#[test]
fn a_blank_line_is_read_by_the_sizes_around_it() {
    for (text, main, aside) in [
        ("4 Spark\n32 Bear\n\n24 Forest", 60, 0),
        ("4 Spark\n\n32 Bear\n\n24 Forest\n\n15 Owl", 60, 15),
        ("Deck\n36 Bear\n24 Forest\n\n15 Owl", 60, 15),
        ("1 Moss Titan\n\n63 Bear\n36 Forest", 99, 1),
        ("Commander\n1 Moss Titan\n\n63 Bear\n\n36 Forest", 99, 1),
    ] {
        let list = parse(text).unwrap();
        assert_eq!((list.cards(), copies(&list.aside), list.warnings.len()), (main, aside, 0), "{text}");
    }
    assert!(parse("20 Forest\n20 Bear\n\n20 Owl").unwrap().warnings[0].contains("write `Sideboard`"));
}

#[test]
fn a_title_is_no_card() {
    for title in [
        "Bear deck -- exported from my phone app\nMain (60)",
        "Bears",
        "Bears\nby me\n",
        "4 Color Bears\n\nDeck",
    ] {
        let text = format!("{title}\n36 Bear\n24 Forest");
        assert_eq!(main_deck(&text), ["36 Bear", "24 Forest"], "{title}");
        assert!(parse(&text).unwrap().notes[0].contains("title"));
    }
}

#[test]
fn the_users_own_categories_tag_their_cards() {
    let parts = [
        ("Commander", "1 Moss Titan"),
        ("Draw", "9 Thought"),
        ("Tokens", "44 Call"),
        ("Land", "36 Forest"),
        ("Maybeboard", "1 Scout"),
        ("Ramp", "10 Stone"),
    ];
    for form in [
        "NAME\nCARD [NAME]\n\n",
        "// NAME\nCARD [NAME]\n\n",
        "NAME\nCARD\n\n",
        "# NAME\nCARD\n\n",
        "NAME:\nCARD\n",
    ] {
        let list =
            parse(&parts.map(|(name, card)| form.replace("NAME", name).replace("CARD", card)).concat())
                .unwrap();
        let tags = list.main.iter().map(|entry| entry.tags.last().unwrap().as_str());
        assert_eq!((list.cards(), tags.collect()), (99, vec!["Draw", "Tokens", "Land", "Ramp"]), "{form}");
    }
    assert_eq!(parse("Deck\n36 Bear\n24 Forest\n\nTokens\n3 Bear").unwrap().cards(), 60);
    assert_eq!(parse("Lands\n60 Forest\nSideboard\nCreatures\n6 Owl").unwrap().cards(), 60);
}

#[test]
fn brackets_inside_a_name_are_no_tags() {
    let text = "2 Glyph [A] ABC 14\n2 Glyph [B]\n4 Basic [R] Energy SVE 2 [fuel]";
    assert_eq!(main_deck(text), ["2 Glyph [A]", "2 Glyph [B]", "4 Basic [R] Energy fuel"]);
}

#[test]
fn a_count_may_stand_wherever_people_put_it() {
    assert_eq!(
        main_deck("Opt x4\n- 3 Owl\n2,\"Talrand, Summoner\"\n1;Island"),
        ["4 Opt", "3 Owl", "2 Talrand, Summoner", "1 Island"]
    );
}

#[test]
fn the_game_sets_the_hand_and_the_usual_sizes() {
    for (text, hand, usual, unusual) in [
        ("Monster Cards: 22\nN Imp\nExtra Deck:\n1 Dragon", 5, 45, 39),
        ("== MONSTER CARDS (22 cards) ==\nN Imp", 5, 40, 61),
        ("N Mew ex MEW 151", 7, 60, 59),
        ("N Forest", 7, 60, 36),
        ("N Forest", 7, 40, 75),
        ("Commander\n1 Titan\nDeck\nN Forest", 7, 99, 100),
    ] {
        let list = |cards: usize| parse(&text.replace("N ", &format!("{cards} "))).unwrap();
        assert_eq!((list(usual).format.hand(), list(usual).warnings.len()), (hand, 0), "{text}");
        assert!(list(unusual).warnings[0].contains(&format!("has {unusual} cards")), "{text}");
    }
}

#[test]
fn doubtful_lists_are_refused_at_their_line() {
    for (text, line) in [
        ("1 Talrand\n\n59 Island", 2),
        ("4 Opt\nSol Ring", 2),
        ("#main\n123\nAsh Blossom", 3),
        ("4 Opt\n99999 Island", 2),
        ("ydke://AAAAAAA=!!!", 1),
        ("ydke://AAAAAA==", 1),
    ] {
        assert!(parse(text).unwrap_err().to_string().contains(&format!("list:{line}:")), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(1000))]

    #[test]
    fn a_ydk_file_and_its_link_are_the_same_deck(decks in prop::array::uniform3(prop::collection::vec(any::<u32>(), 1..20)), end in "!?") {
        let [main, extra, side] = decks.each_ref().map(|codes| codes.iter().map(|code| format!("{code:08}\n")).collect::<String>());
        let file = parse(&format!("#created by me\n#main\n{main}#extra\n{extra}!side\n{side}")).unwrap();
        let parts = decks.each_ref().map(|codes| STANDARD.encode(codes.iter().flat_map(|code| code.to_le_bytes()).collect::<Vec<_>>()));
        let link = parse(&format!("ydke://{}{end}\n", parts.join("!"))).unwrap();
        prop_assert!(file.main.iter().map(|entry| entry.name.parse::<u32>().unwrap()).eq(decks[0].iter().copied()));
        prop_assert_eq!((file.main, file.aside), (link.main, link.aside));
    }

    #[test]
    fn a_card_reads_back_whatever_surrounds_it(
        copies in 1..60usize, times in "x?", name in "[A-Z][a-zé']{2,8}((, | // | )[A-Z][a-z]{1,6}){0,2}",
        printing in "( \\([A-Z]{3}\\)( [0-9]{1,3})?| [A-Z]{3} [0-9]{1,3})?", tags in "( \\[Ramp\\]| #Ramp)",
    ) {
        prop_assert_eq!(main_deck(&format!("{copies}{times} {name}{printing}{tags}")), [format!("{copies} {name} Ramp")]);
    }

    #[test]
    fn any_bytes_are_read_or_refused_with_a_remedy(
        bytes in prop::collection::vec(any::<u8>(), 0..40),
        text in "(ydke://|#main\n)?(\n|4 |Deck|About|SB:|Total Cards: |AAAA|[0-9 #!=/*^<>(){}\\[\\]]|\\PC){0,30}",
    ) {
        for list in [decode(&bytes, "list").and_then(|text| parse(&text)), parse(&text)] {
            match list {
                Ok(list) => prop_assert!((1..=10_000).contains(&list.cards())),
                Err(error) => prop_assert!(error.to_string().contains("help: ")),
            }
        }
    }
}
