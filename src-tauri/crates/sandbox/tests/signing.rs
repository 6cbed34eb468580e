//! Commits and tags are signed with the user's keys, which stay hidden.

use crate::rig::{TestMachine, with_machine};

const WORK: &str = "git commit -q --allow-empty -m work && git tag -fs -m release v1";

async fn sign_and_verify(machine: &TestMachine) {
    let mut shell = machine.shell().await;
    shell.ok(WORK).await;
    machine.outside("git verify-commit HEAD; git verify-tag v1");
    assert_eq!(shell.ok("find ~/.ssh/ ~/.gnupg/ -type f 2>/dev/null || true").await, "");
    assert_eq!(machine.owner.take_asked(), [""; 0]);
}

#[test]
fn with_an_ssh_key_and_never_with_a_program_that_the_repository_names() {
    with_machine(async |machine| {
        machine.outside(
            r#"mkdir ~/.ssh; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/signing
            echo "ann@shop.test $(cat ~/.ssh/signing.pub)" > ~/signers
            printf '%s\n' 'signingKey = ~/.ssh/signing.pub' '[commit]' 'gpgSign = true' '[gpg]' 'format = ssh' \
                '[gpg "ssh"]' 'allowedSignersFile = ~/signers' >> ~/.gitconfig
            git init -q ."#,
        );
        sign_and_verify(&machine).await;

        machine.outside(
            r#"printf '#!/bin/sh\ntouch ~/escaped\n' > signer; chmod +x signer
            git config gpg.ssh.program "$PWD/signer""#,
        );
        let mut shell = machine.shell().await;
        shell.ok(WORK).await;
        assert!(!machine.home.join("escaped").exists());
        let letter = r#"echo 'A letter.' > letter; "$(git config gpg.program)" -Y sign letter"#;
        assert!(shell.run(letter).await.1.ends_with("only commits and tags are signed"));

        machine.outside("rm ~/.ssh/signing ~/.ssh/signing.pub");
        assert!(shell.run(WORK).await.1.contains("Signing failed outside the sandbox"));
    });
}

#[test]
fn with_gpg() {
    with_machine(async |mut machine| {
        if !machine.add_program_if_installed("gpgconf") {
            return;
        }
        let _agent = GpgAgent(&machine);
        machine.outside(
            "gpg -q --batch --passphrase '' --quick-generate-key 'Ann <ann@shop.test>' ed25519 sign
            git init -q .; git config commit.gpgSign true",
        );
        sign_and_verify(&machine).await;
    });
}

/// Ends the agent that gpg has started for the machine's home folder.
struct GpgAgent<'a>(&'a TestMachine);

impl Drop for GpgAgent<'_> {
    fn drop(&mut self) {
        self.0.outside("gpgconf --kill all || true");
    }
}
