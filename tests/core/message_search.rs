//! Full-text search over messages.

use serde_json::json;
use sightline_core::store::Hit;

use crate::rig::{Chat, code};

/// Each hit's position, and its excerpt with the match in brackets.
async fn found(chat: &Chat, query: &str) -> Vec<String> {
    let hits = chat.core.find_messages(query.into(), None).await.unwrap().hits;
    let line = |Hit { position, excerpt: (before, words, after), .. }| {
        format!("{} {before}[{words}]{after}", position.map_or("title".into(), |it| it.to_string()))
    };
    hits.into_iter().map(line).collect()
}

#[tokio::test]
async fn words_are_found_by_their_start_in_any_script_and_case() {
    let chat = Chat::with_steps(
        json!([{ "say": "购物车的总价错了" }, { "think": "unsaid" }, { "say": "Ёлка, Café" }]),
    )
    .await;
    chat.send_from("hiddenword", "Why is the TOTAL off?").await;
    chat.settled().await;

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
        assert_eq!(found(&chat, query).await, expected, "{query}");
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
        ("bug round", &["title Rounding [bug]"]),
        ("art", &[]),
    ] {
        assert_eq!(found(&chat, query).await, expected, "{query}");
    }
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
        assert_eq!(found(&chat, query).await.len(), count, "{query}");
    }
    assert_eq!(code(chat.core.find_messages("a".repeat(501), None).await), "query-too-long");
}

#[tokio::test]
async fn a_growing_reply_is_found_and_a_returned_message_is_not() {
    let turns = json!([{ "when": "lost", "steps": [{ "exit": 1 }] }, { "steps": [{ "say": "growing" }, "await_cancel"] }]);
    let chat = Chat::with_script(json!({ "turns": turns })).await;

    chat.ask("lost").await;
    chat.send("go").await;
    chat.see("growing").await;

    assert_eq!((found(&chat, "lost").await.len(), found(&chat, "growing").await.len()), (0, 1));
}

#[tokio::test]
async fn pages_join_up_from_the_latest() {
    let steps: Vec<_> =
        (0..70).flat_map(|_| [json!({ "say": "needle" }), json!({ "think": "hm" })]).collect();
    let chat = Chat::with_steps(json!(steps)).await;
    chat.ask("go").await;
    chat.core.archive_thread(chat.id.clone(), true).await.unwrap();

    let (mut positions, mut next) = (Vec::new(), None);
    for length in [30, 30, 10] {
        let page = chat.core.find_messages("needle".into(), next).await.unwrap();
        assert_eq!(page.hits.len(), length);
        positions.extend(page.hits.iter().filter_map(|it| it.position));
        next = page.next;
    }

    assert!(next.is_none() && positions.into_iter().eq((1..140).step_by(2).rev()));
}
