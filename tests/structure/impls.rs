//! The rule that a type's own methods stand in the file that defines the type.

use syn::{Item, ItemImpl, Type};

use crate::modules::{Modules, segments};
use crate::source::{SourceFile, Violation, assert_none, line_of, locations, made_up, read_files};

fn check(files: &[SourceFile]) -> Vec<Violation> {
    let modules = Modules::load(files);
    let mut violations = Vec::new();
    for (id, module) in modules.iter() {
        for item in &module.items {
            let Item::Impl(ItemImpl { trait_: None, self_ty, .. }) = item else { continue };
            let Type::Path(implemented) = &**self_ty else { continue };
            let path = segments(&implemented.path);
            for definer in modules.defining_files(id, &path) {
                if definer.path != module.file.path {
                    let message = format!("`impl {}` belongs in {}", path.join("::"), definer.path);
                    violations.push(module.file.violation(line_of(self_ty), message));
                }
            }
        }
    }
    violations
}

#[test]
fn every_inherent_impl_is_in_the_file_of_its_type() {
    assert_none(check(&read_files(&[".rs"])));
}

#[test]
fn an_inherent_impl_in_another_file_is_found() {
    let elsewhere = "use crate::Car;
        impl<T> Car<T> {}
        impl<T> Clone for Car<T> {}
        #[cfg(test)] impl Car<u8> {}";
    let files = made_up(&[
        ("a/src/main.rs", "mod car; mod driving; use car::Car;"),
        (
            "a/src/car.rs",
            "pub struct Car<T>(T); impl<T> Car<T> {} mod unix { impl super::Car<u8> {} }",
        ),
        ("a/src/driving.rs", elsewhere),
    ]);
    assert_eq!(locations(check(&files)), ["a/src/driving.rs:2"]);
}
