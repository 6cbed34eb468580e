//! Finds the mirrors and private registries that the user's own tools are set to download from.
//!
//! A project's files are never read for this, because an agent can write those.

use sightline_settings::HostPattern;

use crate::context::RunContext;
use crate::files::read_start;
use crate::known::KNOWN;

/// A setting with one of these in its name says where packages come from.
const SOURCE_WORDS: [&str; 3] = ["registry", "index", "goproxy"];

pub(super) fn configured_hosts(context: &RunContext) -> Vec<HostPattern> {
    let mut hosts = Vec::new();
    for (name, value) in context.environment.variables() {
        if KNOWN.is_mirror_variable(&name.to_string_lossy()) {
            hosts.extend(hosts_in(&value.to_string_lossy()));
        }
    }
    for file in context.expand_table(&KNOWN.mirror_files) {
        let bytes = read_start(&file).unwrap_or_default();
        let is_cargo = file.ends_with("config.toml");
        hosts.extend(hosts_in_settings(&String::from_utf8_lossy(&bytes), is_cargo));
    }
    hosts
}

fn hosts_in_settings(text: &str, is_cargo: bool) -> Vec<HostPattern> {
    let mut hosts = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with(['#', ';'])) {
        let name = line.split(['=', ' ']).next().unwrap_or_default().to_lowercase();
        let is_source = if is_cargo {
            // Any other index is a git repository, whose host serves much more than packages.
            line.contains("sparse+")
        } else {
            name == "url" || SOURCE_WORDS.iter().any(|word| name.contains(word))
        };
        if name.starts_with("//") && name.contains("/:_") {
            // An npm login is named for its registry.
            hosts.extend(hosts_in(&format!("https:{name}")));
        } else if is_source && !name.contains("publish") {
            hosts.extend(hosts_in(line));
        }
    }
    hosts
}

fn hosts_in(text: &str) -> Vec<HostPattern> {
    let words = text.split(|c: char| c.is_whitespace() || "\"',|".contains(c));
    let urls =
        words.filter_map(|word| Some(&word[word.find("https://").or(word.find("http://"))?..]));
    urls.filter_map(HostPattern::parse).filter(HostPattern::is_exact).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_setting_that_names_a_source_of_packages_frees_its_host() {
        for (text, is_cargo, expected) in [
            (
                "@shop:registry=https://a.example/npm/\nproxy=http://b.example",
                false,
                "a.example:443",
            ),
            (
                "//a.example:8443/npm/:_authToken=x\n; registry=http://b.example",
                false,
                "a.example:8443",
            ),
            ("npmRegistryServer: \"http://a.example\"", false, "a.example:80"),
            ("npmPublishRegistry: https://a.example\nregistry=https://*", false, ""),
            ("[global]\nindex-url = https://ann:fake@a.example/simple", false, "a.example:443"),
            (
                "GOPROXY=https://a.example,http://b.example|direct",
                false,
                "a.example:443 b.example:80",
            ),
            (
                "index = 'sparse+https://a.example/'\nindex = 'https://b.example/'",
                true,
                "a.example:443",
            ),
        ] {
            let hosts = hosts_in_settings(text, is_cargo);
            let hosts: Vec<_> = hosts.iter().map(HostPattern::to_string).collect();
            assert_eq!(hosts.join(" "), expected, "{text}");
        }
    }
}
