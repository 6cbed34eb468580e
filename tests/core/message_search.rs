//! Tests full-text search over messages.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::json;
use sightline_store::{FoundMessage, SearchLimits, ThreadHit};

use crate::rig::{Chat, code};

/// Each matching message's position and its excerpt with the match in brackets, or else the title.
async fn search_results(chat: &Chat, query: &str) -> Vec<String> {
    let line = |FoundMessage { position, excerpt: (before, words, after) }| {
        format!("{position} {before}[{words}]{after}")
    };
    let lines = |hit: ThreadHit| match hit.count {
        0 => vec![format!("title {}", hit.thread.title.unwrap())],
        _ => hit.messages.into_iter().map(line).collect(),
    };
    chat.core
        .find_messages(query.into(), None)
        .await
        .unwrap()
        .hits
        .into_iter()
        .flat_map(lines)
        .collect()
}

#[tokio::test]
async fn words_are_found_by_their_start_in_any_script_and_case() {
    let chat = Chat::with_steps(
        json!([{ "say": "购物车的总价错了" }, { "think": "unsaid" }, { "say": "Ёлка, Café" }]),
    )
    .await;
    chat.send_from("hiddenword", "Why is the TOTAL off?").await;
    chat.wait_until_settled().await;

    for (query, expected) in [
        ("total", &["0 Why is the [TOTAL] off?"][..]),
        ("  tot WHY ", &["0 Why is the [TOT]AL off?"]),
        ("车", &["1 购物[车]的总价错了"]),
        ("总价", &["1 购物车的[总价]错了"]),
        ("ёлка", &["3 [Ёлка], Café"]),
        ("cafe", &["3 Ёлка, [Café]"]),
        ("价总", &[]),
        ("otal", &[]),
        ("total cafe", &[]),
        ("hiddenword", &[]),
        ("unsaid", &[]),
    ] {
        assert_eq!(search_results(&chat, query).await, expected, "{query}");
    }
}

#[tokio::test]
async fn names_in_code_are_found_by_their_parts_and_a_thread_by_its_title() {
    let chat = Chat::with_steps(json!([{ "say": "call addToCart in C++" }])).await;
    chat.ask("go").await;
    chat.core.rename_thread(chat.id.clone(), "Rounding bug".into()).await.unwrap();

    for (query, expected) in [
        ("addtocart", &["1 call [addToCart] in C++"][..]),
        ("ToCart", &["1 call add[ToCart] in C++"]),
        ("cart", &["1 call addTo[Cart] in C++"]),
        ("c++", &["1 …all addToCart in [C]++"]),
        ("bug round", &["title Rounding bug"]),
        ("art", &[]),
    ] {
        assert_eq!(search_results(&chat, query).await, expected, "{query}");
    }
}

#[tokio::test]
async fn accents_and_the_parts_of_names_make_no_difference() {
    let text = "отчёт Καλημέρα οδός Straße Łódź İstanbul Việt שָׁלוֹם مَرْحَبًا cafe\u{301}s ﬁle हिन्दी мой \
                HTMLParser utf8Decode sha256 shouldSayNotFoundWhenTheUserHasNothingInTheBasket";
    let chat = Chat::with_steps(json!([{ "say": text }])).await;
    chat.ask("go").await;

    let mut wrong = Vec::new();
    for (query, marked) in [
        ("отчет", Some("отчёт")),
        ("ОТЧЁТ", Some("отчёт")),
        ("καλημερα", Some("Καλημέρα")),
        ("ΟΔΟΣ", Some("οδός")),
        ("strasse", Some("Straße")),
        ("lodz", Some("Łódź")),
        ("istanbul", Some("İstanbul")),
        ("viet", Some("Việt")),
        ("שלום", Some("שָׁלוֹם")),
        ("مرحبا", Some("مَرْحَبًا")),
        ("cafés", Some("cafés")),
        ("file", Some("ﬁle")),
        ("हिन्दी", Some("हिन्दी")),
        ("мои", None),
        ("parser", Some("Parser")),
        ("html parser", Some("HTML")),
        ("decode", Some("Decode")),
        ("256", Some("256")),
        ("basket", Some("Basket")),
        ("arser", None),
    ] {
        let lines = search_results(&chat, query).await;
        let seen = lines.first().and_then(|it| it.split(['[', ']']).nth(1));
        if seen != marked {
            wrong.push(format!("{query}: {lines:?}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[tokio::test]
async fn an_excerpt_is_the_text_as_it_shows() {
    let reply = "## Plan\n\n- **Fix** `cart`, see [docs](https://shop.example/guide)\n\n| a |\n|---|\n| un*believ*able |\n\n```ts\nx * y\n```";
    let chat = Chat::with_steps(json!([{ "say": reply }])).await;
    chat.ask("go").await;

    assert_eq!(
        search_results(&chat, "cart").await,
        ["1 Plan Fix [cart], see docs a unbelievable x * y"]
    );
    assert_eq!(
        search_results(&chat, "unbelievable").await,
        ["1 …cart, see docs a [unbelievable] x * y"]
    );
    assert_eq!(search_results(&chat, "guide").await, ["1 …s://shop.example/[guide]"]);
}

#[tokio::test]
async fn a_query_stays_text() {
    let chat = Chat::with_steps(json!([{ "say": "this or that" }])).await;
    chat.ask("a\"b NEAR(c)").await;

    for (query, count) in [
        ("a\"b", 1),
        ("NEAR(c", 1),
        ("this OR none", 0),
        ("text:this", 0),
        ("\"", 0),
        ("*", 0),
        ("a\0b", 1),
    ] {
        assert_eq!(search_results(&chat, query).await.len(), count, "{query}");
    }
    assert_eq!(code(chat.core.find_messages("a".repeat(501), None).await), "query-too-long");
}

#[tokio::test]
async fn a_growing_reply_is_found_and_a_returned_message_is_not() {
    let turns = json!([{ "when": "lost", "steps": [{ "exit": 1 }] }, { "steps": [{ "say": "growing" }, "await_cancel"] }]);
    let chat = Chat::with_script(json!({ "turns": turns })).await;

    chat.ask("lost").await;
    chat.send("go").await;
    chat.wait_for_line("growing").await;

    assert_eq!(
        (search_results(&chat, "lost").await.len(), search_results(&chat, "growing").await.len()),
        (0, 1)
    );
}

#[tokio::test]
async fn hits_come_by_thread_and_more_are_given_when_asked_for() {
    let steps: Vec<_> =
        (0..5).flat_map(|_| [json!({ "say": "needle" }), json!({ "think": "hm" })]).collect();
    let chat = Chat::with_steps(json!(steps)).await;
    chat.ask("go").await;
    for _ in 0..20 {
        let other = chat.core.new_chat(chat.project, None).await.unwrap();
        chat.core.rename_thread(other, "Needles".into()).await.unwrap();
    }
    chat.ask("again").await;
    chat.core.archive_thread(chat.id.clone(), true).await.unwrap();
    let outline = async |limits| {
        let found = chat.core.find_messages("needle".into(), limits).await.unwrap();
        let positions: Vec<_> = found.hits[0].messages.iter().map(|it| it.position).collect();
        (found.hits.len(), found.truncated, found.hits[0].count, positions)
    };

    assert_eq!(outline(None).await, (20, true, 10, vec![20, 18, 16]));
    let more = SearchLimits { threads: 40, messages: [(chat.id.0.clone(), 6)].into() };
    assert_eq!(outline(Some(more)).await, (21, false, 10, vec![20, 18, 16, 14, 12, 9]));
}

#[tokio::test]
async fn every_word_of_a_text_finds_it_and_is_marked() {
    const PIECES: [&str; 22] = [
        "a", "Z", "é", "e\u{301}", "ß", "İ", "ё", "Й", "Σ", "ς", "語", "が", "ｶﾞ", "한", "ก้", "क्",
        "7", "ﬁ", "_", ".", "\"", " ",
    ];
    let chat = Chat::with_steps(json!([])).await;
    let database = chat.database();
    let mut runner = TestRunner::deterministic();
    let texts = prop::collection::vec(prop::sample::select(&PIECES[..]), 1..12);

    for _ in 0..150 {
        let text = texts.new_tree(&mut runner).unwrap().current().concat();
        let sql = "INSERT INTO entries (thread_id, position, body) VALUES (?1, 0, ?2)
                   ON CONFLICT DO UPDATE SET body = ?2";
        database
            .execute(sql, (&chat.id.0, json!({ "type": "user", "text": text }).to_string()))
            .unwrap();
        for word in text.split([' ', '_']).filter(|it| it.contains(char::is_alphanumeric)) {
            for query in [word.to_owned(), word.to_uppercase()] {
                let lines = search_results(&chat, &query).await;
                assert!(
                    lines.len() == 1 && !lines[0].contains("[]"),
                    "{query} in {text}: {lines:?}"
                );
            }
        }
    }
}
