//! An install, a build, a test and a commit need no question, with the real tools and made-up registries.

use std::path::Path;

use crate::rig::{REMOTE, TestMachine, with_machine};
use crate::servers::TestServer;

/// Makes a registry with the package `sum`, and sets npm to use it.
pub const NPM_REGISTRY: &str = r#"
mkdir package; echo '{"name": "sum", "version": "1.0.0"}' > package/package.json
echo 'module.exports = (a, b) => a + b' > package/index.js; tar czf sum.tgz package
echo '{"name": "sum", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": {"name": "sum",
    "version": "1.0.0", "dist": {"tarball": "http://registry.npmjs.org/sum.tgz"}}}}' > sum
printf '%s\n' registry=http://registry.npmjs.org/ audit=false update-notifier=false \
    //registry.npmjs.org/:_authToken=$S > ~/.npmrc"#;
/// Makes a registry with the package `sum`.
pub const PYTHON_REGISTRY: &str = r#"
mkdir simple sum-1.0.dist-info; echo 'def add(a, b): return a + b' > sum.py; cd sum-1.0.dist-info
printf 'Metadata-Version: 2.1\nName: sum\nVersion: 1.0\n' > METADATA; : > RECORD
printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > WHEEL; cd ..
python3 -m zipfile -c sum-1.0-py3-none-any.whl sum.py sum-1.0.dist-info
echo '<a href="/sum-1.0-py3-none-any.whl">sum</a>' > simple/sum"#;
/// Runs pip from its wheel, which spares the seconds that installing it takes.
pub const PIP: &str = "python3 \"$(find /usr/share/python-wheels /usr/lib*/python3*/ensurepip \
    -name 'pip-*.whl' 2>/dev/null | head -n 1)/pip\" --disable-pip-version-check";

/// Runs `prepare` in the registry's folder, and then `steps` and a commit in the sandbox.
async fn work(machine: &TestMachine, prepare: &str, steps: &[&str]) {
    machine.outside(&format!("git init -q .; mkdir ~/registry; cd ~/registry; {prepare}"));
    let registry = TestServer::with_files(REMOTE, 80, machine.home.join("registry"));
    let mut shell = machine.shell().await;
    for step in steps {
        shell.ok(step).await;
    }
    shell.ok("git add -A && git commit -qm work").await;
    assert_eq!(machine.owner.take_asked(), [""; 0]);
    shell.refused("git push http://shop.test/shop.git HEAD").await;
    assert_eq!(machine.owner.take_asked(), ["shop.test:80"]);
    assert!(!registry.requests().is_empty());
    assert_eq!(machine.outside("git log --format=%s"), "work");
}

#[test]
fn in_a_node_project() {
    with_machine(async |mut machine| {
        machine.add_program("node");
        let steps = [
            r#"echo '{"scripts": {"pretest": "cp sum.js built.js", "test": "node built.js"}}' > package.json"#,
            r#"echo 'require("assert").equal(require("sum")(1, 2), 3)' > sum.js"#,
            "npm install sum && test -d ~/.npm/_cacache",
            "npm test",
        ];
        work(&machine, NPM_REGISTRY, &steps).await;
    });
}

#[test]
fn in_a_python_project() {
    with_machine(async |machine| {
        let steps = [
            "python3 -m venv --without-pip .venv && echo .venv > .gitignore",
            &format!(
                "PATH=.venv/bin:$PATH; {PIP} install -i http://pypi.org/simple --trusted-host pypi.org sum"
            ),
            "echo 'import sum, multiprocessing; multiprocessing.Lock(); assert sum.add(1, 2) == 3' > check.py",
            ".venv/bin/python -m compileall check.py && .venv/bin/python check.py",
        ];
        work(&machine, PYTHON_REGISTRY, &steps).await;
    });
}

#[test]
fn in_a_rust_project() {
    with_machine(async |mut machine| {
        machine.add_to_path(Path::new(env!("CARGO")).parent().unwrap().to_str().unwrap());
        let prepare = r#"
            mkdir -p sum-1.0.0/src 3/s ~/.cargo; echo 'pub fn add(a: u8, b: u8) -> u8 { a + b }' > sum-1.0.0/src/lib.rs
            printf '[package]\nname = "sum"\nversion = "1.0.0"\n' > sum-1.0.0/Cargo.toml; tar czf sum.crate sum-1.0.0
            echo '{"dl": "http://static.crates.io/{crate}.crate"}' > config.json
            printf '{"name": "sum", "vers": "1.0.0", "deps": [], "features": {}, "cksum": "%s"}' \
                $(sha256sum sum.crate | cut -c-64) > 3/s/sum
            printf '%s\n' 'source.crates-io.replace-with = "test"' \
                'source.test.registry = "sparse+http://index.crates.io/"' > ~/.cargo/config.toml"#;
        let steps = [
            "cargo init --lib --name shop && echo 'sum = \"1\"' >> Cargo.toml",
            "echo '#[test] fn adds() { assert_eq!(sum::add(1, 2), 3) }' > src/lib.rs",
            "cargo build && test -d ~/.cargo/registry/src",
            "cargo test --lib",
        ];
        work(&machine, prepare, &steps).await;
        assert!(!machine.home.join(".cargo/registry").exists());
    });
}
