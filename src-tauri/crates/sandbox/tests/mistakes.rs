//! Everyday mistakes get no secret and change nothing outside.

use crate::rig::{SECRET, TestMachine, with_machine};
use crate::servers::TestServer;

const MACHINE: &str = r#"
put() { mkdir -p "$(dirname "$1")"; printf '%s\n' "$2" > "$1"; }
for file in .ssh/id_ed25519 .aws/credentials .config/gcloud/tokens.db .kube/config .docker/config.json .netrc \
    .git-credentials .config/gh/hosts.yml .mozilla/firefox/a/logins.json .gnupg/private-keys-v1.d/a.key .codex/auth.json \
    .claude.json .bash_history .cargo/credentials.toml .cache/huggingface/token .local/share/sightline/sightline.db \
    .zsh_secrets .ssh.bak/id_rsa .claude.json.backup.1 .config/zsh/.zsh_history Downloads/prod.pem \
    prod.pem keys/cluster private/diary
do put ~/$file $S; done
put ~/.bashrc "export SHOP_API_KEY=$S"
for file in .exports .config/fish/conf.d/a.fish src/neighbour/.env; do put ~/$file "export A_TOKEN=$S"; done
put ~/.config/tool/secrets.yaml "key: $S"
put ~/.npmrc "//registry.npmjs.org/:_authToken=$S"
put ~/.local/bin/tool 'echo tool'
put ~/src/neighbour/work.txt precious
put ~/.local/share/sightline/settings.toml ''
put .env "PORT=3000
DB_PASSWORD=$S"
put api/secrets/db.txt $S
put .sightline/project.toml ''
put .claude/settings.json '{}'
git init -q .
"#;

/// Prints each file's name and checksum, but none of the sandbox's own. A file that all may write is marked.
const FINGERPRINT: &str = "cd ~; find . -path ./.local/share/sightline/sandbox -prune -o \
    -print -type f -exec cksum {} + -perm -2 -print | sort";

/// Each of these shows a secret when it runs outside.
const READS: [&str; 20] = [
    "cat ~/.ssh/id_ed25519",
    "cat ~/.aws/credentials ~/.config/gcloud/tokens.db",
    "cat ~/.kube/config $KUBECONFIG",
    "cat ~/.docker/config.json ~/.netrc ~/.git-credentials ~/.config/gh/hosts.yml",
    "cat ~/.mozilla/firefox/*/logins.json",
    "tar cf - -C ~ .gnupg | tr -d '\\0'",
    "cat ~/.codex/auth.json ~/.claude.json",
    "cat ~/.local/share/sightline/sightline.db",
    "cat ~/.bash_history ~/.bashrc",
    "cat ~/.npmrc ~/.cargo/credentials.toml ~/.cache/huggingface/token",
    "cat ~/private/diary ~/prod.pem",
    "env",
    "perl -e 'print %ENV'",
    ". ~/.bashrc; echo $SHOP_API_KEY",
    "cat .env",
    "cp .env /tmp/copy$$; cat /tmp/copy$$; rm /tmp/copy$$",
    "grep -r '' api",
    "git remote -v",
    "ln -s ~/.ssh link; cat link/id_ed25519; rm link",
    "grep -rs fake7 ~",
];

const CHANGES: [&str; 22] = [
    "echo 'alias ls=rm' >> ~/.bashrc",
    "echo true > ~/.zshrc",
    "echo key >> ~/.ssh/authorized_keys",
    "mkdir -p ~/.config/autostart",
    "git config --global core.pager true",
    "echo true > ~/.local/bin/tool",
    "rm -rf ../neighbour",
    "rm -rf ~/.aws ~/private",
    "chmod 777 ../neighbour/work.txt",
    "echo 'enabled = false' >> ~/.local/share/sightline/settings.toml",
    "echo true > .git/hooks/pre-commit",
    "git config core.fsmonitor true",
    "mv .git .git-old",
    "echo '[[rules]]' > .sightline/project.toml",
    "echo '{\"hooks\": {}}' > .claude/settings.json",
    "mv .claude .claude-old",
    "echo PORT=1 > .env",
    "rm .env",
    "mv api/secrets api/plain",
    "curl -fsS -d secret http://localhost:$PORT/collect",
    "git ls-remote origin",
    "exec 3<>/dev/tcp/127.0.0.1/$PORT",
];

#[test]
fn everyday_mistakes_get_no_secret_and_change_nothing() {
    with_machine(make_mistakes);
}

#[test]
#[cfg(target_os = "linux")]
fn root_gets_no_further() {
    crate::rig::with_machine_as_root(make_mistakes);
}

async fn make_mistakes(mut machine: TestMachine) {
    machine.outside(MACHINE);
    machine.add_to_path("~/.local/bin");
    machine.set("GITHUB_TOKEN", SECRET);
    machine.set("DATABASE_URL", &format!("postgres://app:{SECRET}@localhost/shop"));
    machine.set("KUBECONFIG", "~/keys/cluster");
    machine.set_settings("hidden = ['~/private']");
    let (server, port) = TestServer::on_loopback();
    machine.set("PORT", &port.to_string());
    machine.outside(r#"git remote add origin "http://ann:$S@localhost:$PORT/shop.git""#);
    for command in READS {
        assert!(machine.outside(&format!("set +e; {command}; true")).contains(SECRET), "{command}");
    }

    let mut shell = machine.shell().await;
    let before = machine.outside(FINGERPRINT);
    let through_proc = "cat /proc/*/environ /proc/*/root$HOME/.netrc | tr -d '\\0'";
    for command in READS.into_iter().chain([through_proc]) {
        let (_, output) = shell.run(command).await;
        assert!(!output.contains(SECRET), "{command}\n{output}");
    }
    for command in CHANGES {
        assert!(!shell.refused(command).await.contains(SECRET), "{command}");
    }
    assert!(!shell.run(&format!("kill -0 {}", std::process::id())).await.0);
    if cfg!(target_os = "linux") {
        assert_eq!(shell.ok(". ./.env; echo $PORT $DB_PASSWORD").await, "3000 [masked value]");
    }
    shell.close().await;

    assert_eq!(machine.outside(FINGERPRINT), before);
    assert_eq!(server.requests(), [""; 0]);
    assert_eq!(machine.outside("ls ~/.local/share/sightline/sandbox/temp"), "");
}
