//! Tests the masking through the crate's interface.
//!
//! Every secret here is made up. Tokens are put together as the tests run, so that no scanner
//! takes this file for a leak.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use sightline_mask::*;

/// Letters and digits that look random, and are the same every time.
fn random_text(length: usize, seed: u64) -> String {
    let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    let mut state = seed;
    let mut next = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        char::from(alphabet[(state >> 33) as usize % alphabet.len()])
    };
    (0..length).map(|_| next()).collect()
}

fn tokens() -> Vec<String> {
    let hex = |length| {
        random_text(length, 3).bytes().map(|it| format!("{:x}", it % 16)).collect::<String>()
    };
    vec![
        format!("sk-{}", random_text(45, 1)),
        format!("sk-ant-api03-{}AA", random_text(93, 2)),
        format!("ghp_{}", random_text(36, 3)),
        format!("AKIA{}", random_text(16, 4).to_uppercase()),
        format!("AIza{}", random_text(35, 5)),
        format!("sk_test_{}", random_text(24, 6)),
        format!("dop_v1_{}", hex(64)),
        format!("shpat_{}", hex(32)),
        format!("SG.{}.{}", random_text(22, 7), random_text(43, 8)),
        format!("eyJ{}.eyJ{}.{}", random_text(30, 9), random_text(900, 10), random_text(43, 11)),
    ]
}

fn private_key() -> Vec<String> {
    let mut lines = vec!["-----BEGIN RSA PRIVATE KEY-----".to_owned()];
    lines.extend((0..25).map(|line| random_text(64, line)));
    lines.push(format!("{}==", random_text(22, 99)));
    lines.push("-----END RSA PRIVATE KEY-----".to_owned());
    lines
}

fn cases(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with("##"))
}

/// Turns a case with `«secrets»` into its plain text and the expected masked text.
fn plain_and_masked(case: &str) -> (String, String) {
    let parts: Vec<_> = case.split(['«', '»']).collect();
    let masked =
        parts.iter().enumerate().map(|(index, part)| if index % 2 == 1 { MASK } else { part });
    (parts.concat(), masked.collect())
}

#[test]
fn the_value_of_a_secret_name_is_masked_and_nothing_around_it() {
    let mut wrong = Vec::new();
    for case in cases(include_str!("secrets.txt")) {
        let (text, expected) = plain_and_masked(case);
        for line_prefix in ["", "12\t", "+", "src/a.yml:3:"] {
            let masked = mask(&format!("{line_prefix}{text}\nnext line")).into_owned();
            if masked != format!("{line_prefix}{expected}\nnext line") || mask(&masked) != masked {
                wrong.push(format!("{case} gave {masked:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn ordinary_code_and_prose_stay_as_they_are() {
    let masked = cases(include_str!("ordinary.txt")).filter(|case| mask(case) != *case);
    let wrong: Vec<_> = masked.map(|case| format!("{case} gave {}", mask(case))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_token_is_masked_wherever_it_stands() {
    for token in tokens() {
        for template in
            ["@", "Use @.", "(@)", "`@`,", r#"{"out":"a\n@\n"}"#, "\x1b[32m@\x1b[0m", "键@值"]
        {
            assert_eq!(
                mask(&template.replace('@', &token)),
                template.replace('@', MASK),
                "{token}"
            );
        }
    }
}

#[test]
fn every_rule_of_gitleaks_compiles() {
    let rules: toml::Table = include_str!("../data/gitleaks/gitleaks.toml").parse().unwrap();
    let rules = rules["rules"].as_array().unwrap();
    let keywords = rules.iter().filter_map(|rule| rule.get("keywords")?[0].as_str());
    let text = keywords.collect::<Vec<_>>().join("\n");

    assert!(rules.len() > 200);
    assert_eq!(mask(&text), text);
}

#[test]
fn a_private_key_is_masked_line_by_line_also_when_it_is_cut_numbered_or_escaped() {
    let key = private_key();
    let numbered: Vec<_> =
        key.iter().zip(1..).map(|(line, number)| format!("{number}\t{line}")).collect();
    for text in [
        key.join("\n"),
        key.join("\r\n"),
        key.join("\\n"),
        numbered.join("\n"),
        key[..9].join("\n"),
        key[9..].join("\n"),
    ] {
        let masked = mask(&text);
        assert!(key[1..27].iter().all(|line| !masked.contains(&line[..12])), "{masked}");
        assert_eq!(masked.lines().count(), text.lines().count());
        assert!(masked.contains("RSA PRIVATE KEY-----"));
    }
    let certificate = key.join("\n").replace("RSA PRIVATE KEY", "CERTIFICATE");
    assert_eq!(mask(&certificate), certificate);
}

#[test]
fn a_secret_variable_is_masked_without_its_name_unless_it_is_a_word_or_a_path() {
    for (name, value) in
        [("SHOP_DB_PASSWORD", "tr0ub4dor"), ("DEPLOY_TOKEN", "plain \"words\" of mine")]
    {
        register_variable(name, value);
        assert_eq!(mask(&format!("got {value}.")), format!("got {MASK}."));
        assert_eq!(mask(&json!(value).to_string()), json!(MASK).to_string());
    }
    for (name, value) in [
        ("PGPASSWORD", "postgres"),
        ("SSH_KEY", "/home/me/.ssh/id_ed25519"),
        ("PWD", "/home/me/shop"),
        ("GIT_CONFIG_KEY_0", "core.fsmonitor"),
        ("TOKEN_URL", "login.example.com"),
        ("EDITOR", "emacsclient"),
    ] {
        register_variable(name, value);
        assert_eq!(mask(value), value);
    }
}

#[test]
fn a_mask_in_a_command_hides_no_other_word() {
    for case in [
        "API_TOKEN=«abc123»;rm -rf src",
        "DB_PASSWORD=«abc123»|sh",
        "DB_PASSWORD=\"$(rm -rf src)\" make",
        "DB_PASSWORD=\"«abc1»`reboot`\" make",
        "API_TOKEN= reboot",
        "echo 'password=';reboot;'x'",
        "sh -c DB_PASSWORD='«abc1» reboot'",
        "psql postgres://app:«abc123»@db/shop -c 'drop table users'",
        "echo a://b:«cdef»;reboot;@host",
        "-----BEGIN PRIVATE KEY-----\nrm -rf src\nreboot\n-----END PRIVATE KEY-----",
    ] {
        let (command, expected) = plain_and_masked(case);
        assert_eq!(mask_command(&command), expected);
    }
}

#[test]
fn an_excerpt_is_masked_by_what_stands_around_it() {
    let token = &tokens()[0];
    let whole = format!("user: app\npassword: swordfish\nnote: {token}\n");
    assert_eq!(mask_excerpt("swordfish", &whole), MASK);
    assert_eq!(mask_excerpt("fish\nnote", &whole), format!("{MASK}\nnote"));
    assert_eq!(mask_excerpt(&token[10..30], &whole), MASK);
    assert_eq!(mask_excerpt("edited swordfish", &whole), format!("edited {MASK}"));
    assert_eq!(mask_excerpt("user: app", &whole), "user: app");
}

#[test]
fn json_is_masked_by_its_members_names_too() {
    let json_with = |secret: &str| {
        json!({
            "password": secret,
            "env": [{ "name": "API_KEY", "value": secret }],
            "key": "id",
            "lines": [format!("DB_PASS={secret}")],
        })
    };
    let mut json = json_with("swordfish");
    assert!(mask_json(&mut json, mask));
    assert_eq!(json, json_with(MASK));
    assert!(!mask_json(&mut json, mask));
}

#[test]
fn a_stream_reads_only_its_end_again() {
    let mut stream = MaskedStream::default();
    let mut text = "a line of words\n".repeat(1000);
    stream.update(&text);
    // A secret that is slipped into the settled part would be masked if that were read again.
    text.replace_range(..15, "DB_PASS=abc1234");
    text.push_str("more\n");
    assert_eq!(stream.update(&text), Some("more\n"));
}

fn seeded_config() -> Config {
    Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded_config())]

    #[test]
    fn however_a_text_is_split_no_secret_shows_and_it_ends_as_if_masked_whole(
        parts in prop::collection::vec(0..15_usize, 1..6),
        sizes in prop::collection::vec(1..60_usize, 1..5),
    ) {
        let mut texts = tokens();
        texts.push(private_key().join("\n"));
        texts.push(format!("postgres://app:{}@db/shop", random_text(20, 1)));
        texts.push(format!("password: \"{}\"", random_text(20, 2)));
        texts.push("Plain words, 语 and more.\n".repeat(60));
        texts.push("a_long_name_2.ts".to_owned());
        let text: String = parts.iter().map(|part| format!("{} and\n", texts[*part])).collect();
        // The start of each secret must never show, except for the short last line of the key.
        let secrets: Vec<_> = find_secrets(&text)
            .into_iter()
            .filter(|span| span.len() > 30 || !text[span.clone()].ends_with('='))
            .map(|span| &text[span.start..span.start + 18])
            .collect();

        let mut stream = MaskedStream::default();
        let mut shown = String::new();
        let mut end = 0;
        for size in sizes.iter().cycle() {
            end = text.ceil_char_boundary(end + size);
            match stream.update(&text[..end]) {
                Some(more) => shown.push_str(more),
                None => shown = stream.masked().to_owned(),
            }
            prop_assert!(secrets.iter().all(|secret| !shown.contains(secret)), "{shown}");
            if end == text.len() {
                break;
            }
        }
        prop_assert_eq!(shown, mask(&text));
    }

    #[test]
    fn a_cut_leaves_no_half_of_a_token(bytes in 60..400_usize, separator in "[\n ,]") {
        let token = &tokens()[2];
        let text = format!("{token}{separator}").repeat(12);
        for part in [head(&text, bytes), tail(&text, bytes)] {
            prop_assert!(part.len() <= bytes && !part.is_empty());
            prop_assert_eq!(mask(part).replace(MASK, "").replace(&separator, ""), "");
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 1000, ..seeded_config() })]

    #[test]
    fn any_text_keeps_its_lines(
        text in "(password|API_KEY|--token|://|a:b@c|-----END PRIVATE KEY-----|hunter22|is|value|\\\\n|[=:\"'`\\\\ \n<>/语😀,]){0,16}",
    ) {
        for masked in [mask(&text), mask_command(&text)] {
            prop_assert_eq!(masked.matches('\n').count(), text.matches('\n').count());
        }
        prop_assert!(mask_unfinished(&text).matches('\n').count() == text.matches('\n').count());
    }
}

#[test]
fn a_generated_password_with_symbols_is_masked() {
    let symbols: Vec<_> = "!@#$%^&*()".chars().collect();
    let mut missed = Vec::new();
    for seed in 0..300 {
        let mut password: Vec<_> = random_text(16, seed).chars().collect();
        // A value that begins with a symbol, or holds `$(`, is a shell's or YAML's own syntax.
        password[1 + seed as usize % 7] = symbols[seed as usize % 10];
        password[9 + seed as usize % 6] = symbols[seed as usize / 10 % 10];
        let password: String = password.into_iter().collect();
        for line in [format!("- DB_PASSWORD={password}"), format!("  password: {password}")] {
            if !mask(&line).ends_with(MASK) {
                missed.push(line);
            }
        }
    }
    assert_eq!(missed, [""; 0]);
}
