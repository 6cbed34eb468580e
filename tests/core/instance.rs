//! Tests that each data folder has one running app.

use sightline_files::DataFolder;
use sightline_host::{Claim, Instance, LaunchRequest, claim};
use sightline_model::Error;

use crate::rig::Machine;

async fn claim_as_first(data: &DataFolder) -> Instance {
    match claim(data, &LaunchRequest::default()).await.unwrap() {
        Claim::First(instance) => instance,
        Claim::HandedOver(_) => panic!("another instance has the folder"),
    }
}

#[tokio::test]
async fn a_second_start_hands_its_folder_over_and_gets_the_answer() {
    let machine = Machine::new();
    // The second folder's path is longer than a socket's path may be.
    for name in ["data".to_owned(), "long".repeat(30)] {
        let data = DataFolder::locate(Some(&machine.root.join(name))).unwrap().create().unwrap();
        let start = LaunchRequest::open(&machine.project).unwrap();
        let expected = start.clone();
        let serving = claim_as_first(&data).await.serve(|got| {
            std::future::ready(if got == expected { Ok(()) } else { Err(Error::ProjectMissing) })
        });
        let starts = async {
            assert!(matches!(claim(&data, &start).await, Ok(Claim::HandedOver(Ok(())))));
            assert!(matches!(
                claim(&data, &LaunchRequest::default()).await,
                Ok(Claim::HandedOver(Err(_)))
            ));
        };
        tokio::select! { () = serving => unreachable!(), () = starts => {} }

        claim_as_first(&data).await;
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_removed_data_folder_is_claimed_again() {
    let machine = Machine::new();
    let data = machine.config().data;
    let serving = claim_as_first(&data).await.serve(|_| std::future::ready(Ok(())));
    let second_start = async {
        std::fs::remove_dir_all(data.path()).unwrap();
        let socket = data.path().join("instance.sock");
        crate::rig::until("the socket", async || socket.exists().then_some(())).await;
        assert!(matches!(
            claim(&data, &LaunchRequest::default()).await,
            Ok(Claim::HandedOver(Ok(())))
        ));
    };
    tokio::select! { () = serving => unreachable!(), () = second_start => {} }
}

#[tokio::test]
async fn each_data_folder_has_its_own_instance() {
    let one = Machine::new();
    let other = Machine::new();
    let _running = claim_as_first(&one.config().data).await;

    assert!(matches!(
        claim(&other.config().data, &LaunchRequest::default()).await,
        Ok(Claim::First(_))
    ));
}

#[cfg(unix)]
#[test]
fn the_data_folder_is_private_whoever_made_it() {
    use std::os::unix::fs::PermissionsExt;
    let machine = Machine::new();
    let mode = || machine.config().data.path().metadata().unwrap().permissions().mode() & 0o7777;
    assert_eq!(mode(), 0o700);

    for (before, after) in [(0o755, 0o700), (0o1777, 0o1777)] {
        std::fs::set_permissions(machine.root.join("data"), PermissionsExt::from_mode(before))
            .unwrap();
        assert_eq!(mode(), after);
    }
}
