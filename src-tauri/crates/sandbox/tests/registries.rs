//! Private registries and version managers, with the real tools and made-up servers.

#![expect(clippy::unwrap_used, reason = "a step that fails fails its test")]

use std::env;
use std::path::{Path, PathBuf};

use sightline_sandbox::SandboxGrant;

use crate::rig::{REMOTE, SECRET, TestMachine, skip, with_machine};
use crate::servers::TestServer;
use crate::toolchains::{NPM_REGISTRY, PIP, PYTHON_REGISTRY};

/// Runs `prepare` in the folder that `shop.test` then serves.
fn serve(machine: &TestMachine, prepare: &str) -> TestServer {
    machine.outside(&format!("mkdir ~/registry; cd ~/registry; {prepare}"));
    TestServer::with_files(REMOTE, 80, machine.home.join("registry"))
}

/// Checks that `install` lacks only its login, and that the one thing which is offered gives it.
async fn install_after_one_grant(machine: &mut TestMachine, install: &str, offered: &str) {
    let mut shell = machine.shell().await;
    let (has_succeeded, output) = shell.run(install).await;
    assert!(!has_succeeded && !output.contains(SECRET), "{output}");
    let files = shell.sandbox.files(&machine.environment()).await.unwrap();
    let found = files.find_blocked(&output, &machine.request.project);
    let grants: Vec<_> = found.into_iter().filter_map(|blocked| blocked.grant).collect();
    let [SandboxGrant::Visible(item)] = &grants[..] else { panic!("{grants:?}\n{output}") };
    assert!(item.to_string().ends_with(offered), "{item}");

    machine.request.settings.visible = vec![item.clone()];
    machine.shell().await.ok(install).await;
    machine.request.settings.visible.clear();
    assert_eq!(machine.owner.take_asked(), [""; 0]);
}

#[test]
fn npm_installs_from_a_private_registry() {
    with_machine(async |mut machine| {
        machine.add_program("node");
        serve(&machine, &NPM_REGISTRY.replace("registry.npmjs.org", "shop.test")).require_login();
        install_after_one_grant(&mut machine, "npm install sum", "/.npmrc").await;
    });
}

#[test]
fn pip_installs_from_a_private_registry() {
    with_machine(async |mut machine| {
        serve(&machine, PYTHON_REGISTRY).require_login();
        let index = format!("http://ann:{SECRET}@shop.test/simple");
        let install =
            format!("{PIP} install --trusted-host shop.test --target \"$(mktemp -d)\" sum");
        machine.outside(&format!(
            "mkdir ~/.pip; printf '[global]\\nindex-url = {index}\\n' > ~/.pip/pip.conf"
        ));
        install_after_one_grant(&mut machine, &install, "/pip.conf").await;

        machine.outside("rm -r ~/.pip");
        machine.set("PIP_INDEX_URL", &index);
        install_after_one_grant(&mut machine, &install, "$PIP_INDEX_URL").await;
    });
}

#[test]
fn uv_makes_an_environment_that_works_outside_too() {
    with_machine(async |mut machine| {
        if !machine.add_program_if_installed("uv") {
            return;
        }
        serve(&machine, PYTHON_REGISTRY);
        machine.set("UV_DEFAULT_INDEX", "http://shop.test/simple");
        let mut shell = machine.shell().await;
        shell.ok("uv init && uv add sum && uv run python -c 'import sum'").await;
        machine.outside(".venv/bin/python -c 'import sum'; test ! -e ~/.cache/uv");
        assert_eq!(machine.owner.take_asked(), [""; 0]);
    });
}

#[test]
fn rustup_changes_its_toolchains_only_for_the_sandbox() {
    with_machine(async |mut machine| {
        let Ok(rustup) = which::which("rustup") else { return skip("rustup isn't installed") };
        let toolchain = Path::new(env!("CARGO")).ancestors().nth(2).unwrap().display();
        machine.add_to_path("~/.cargo/bin");
        machine.outside(&format!(
            "mkdir -p ~/.cargo/bin; ln -s {} ~/.cargo/bin/rustup; ln -s rustup ~/.cargo/bin/rustc
            rustup toolchain link mine {toolchain}; rustup default mine",
            rustup.display()
        ));
        let mut shell = machine.shell().await;
        shell.ok("rustc --version").await;
        shell.ok(&format!("rustup toolchain link other {toolchain} && rustup default other")).await;
        shell.close().await;
        assert!(machine.outside("rustup default").starts_with("mine"));
    });
}

#[test]
fn nvm_installs_a_version_and_uses_it() {
    with_machine(async |mut machine| {
        let folder = env::var_os("NVM_DIR").map(PathBuf::from);
        let Some(script) = folder.map(|it| it.join("nvm.sh")).filter(|it| it.exists()) else {
            return skip("nvm isn't installed");
        };
        let prepare = r#"
            name=node-v22.0.0-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
            mkdir -p v22.0.0 $name/bin; printf '#!/bin/sh\necho v22.0.0\n' > $name/bin/node
            cp $name/bin/node $name/bin/npm; chmod +x $name/bin/*; tar cJf v22.0.0/$name.tar.xz $name
            (cd v22.0.0; sha256sum $name.tar.xz > SHASUMS256.txt)
            printf 'version\tdate\nv22.0.0\t-\t-\t-\t-\t-\t-\t-\t-\t-\t-\n' > index.tab"#;
        serve(&machine, prepare);
        machine.outside(&format!("mkdir ~/.nvm; cp {} ~/.nvm", script.display()));
        machine.set("NVM_NODEJS_ORG_MIRROR", "http://shop.test");
        let mut shell = machine.shell().await;
        shell.ok(". ~/.nvm/nvm.sh; nvm install -b 22").await;
        assert_eq!(shell.ok(". ~/.nvm/nvm.sh; nvm use --silent 22; node").await, "v22.0.0");
        assert_eq!(machine.outside("ls -A ~/.nvm"), "nvm.sh");
        assert_eq!(machine.owner.take_asked(), [""; 0]);
    });
}
