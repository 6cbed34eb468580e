//! The two seccomp filters: one refuses what no namespace confines, and one reports to the host.

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, sock_filter};

/// The offsets in `struct seccomp_data`. An argument's is that of its lower half.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const FIRST_ARGUMENT: u32 = 16;
const SECOND_ARGUMENT: u32 = 24;

const TIOCSTI: u32 = 0x5412;
const TIOCLINUX: u32 = 0x541c;
const IO_URING_SETUP: u32 = 425;

/// One way of calling the kernel, with its numbers for the calls. A 64-bit system has several.
struct CallTable {
    architecture: u32,
    /// What is added to each number.
    base: u32,
    ioctl: u32,
    socket: u32,
    connect: u32,
    listen: u32,
    /// The number of `add_key`, which `request_key` and `keyctl` follow.
    add_key: u32,
}

/// The tables of x86-64, x32, x86, AArch64 and Arm.
#[rustfmt::skip]
const TABLES: [CallTable; 5] = [
    CallTable { architecture: 0xc000_003e, base: 0, ioctl: 16, socket: 41, connect: 42, listen: 50, add_key: 248 },
    CallTable { architecture: 0xc000_003e, base: 1 << 30, ioctl: 514, socket: 41, connect: 42, listen: 50, add_key: 248 },
    CallTable { architecture: 0x4000_0003, base: 0, ioctl: 54, socket: 359, connect: 362, listen: 363, add_key: 286 },
    CallTable { architecture: 0xc000_00b7, base: 0, ioctl: 29, socket: 198, connect: 203, listen: 201, add_key: 217 },
    CallTable { architecture: 0x4000_0028, base: 0, ioctl: 54, socket: 281, connect: 283, listen: 284, add_key: 309 },
];

/// The filter for bubblewrap's `--seccomp`, as bytes.
pub(super) fn refusing() -> Vec<u8> {
    let fail = |errno: i32| libc::SECCOMP_RET_ERRNO | errno.cast_unsigned();
    let filter = build(|table, add| {
        // These two type into the terminal, for the user's shell to run afterwards.
        for request in [TIOCSTI, TIOCLINUX] {
            add(table.ioctl, Some((SECOND_ARGUMENT, request)), fail(libc::EPERM));
        }
        // A virtual machine's sockets to its host belong to no network namespace.
        let vsock = Some((FIRST_ARGUMENT, libc::AF_VSOCK.cast_unsigned()));
        add(table.socket, vsock, fail(libc::EAFNOSUPPORT));
        // The kernel's keyrings hold logins, and a ring can connect with no report.
        for number in (table.add_key..table.add_key + 3).chain([IO_URING_SETUP]) {
            add(number, None, fail(libc::ENOSYS));
        }
    });
    let mut bytes = Vec::new();
    for sock_filter { code, jt, jf, k } in filter {
        bytes.extend(code.to_ne_bytes().into_iter().chain([jt, jf]).chain(k.to_ne_bytes()));
    }
    bytes
}

/// The filter that reports each `connect` and `listen`.
pub(super) fn reporting() -> Vec<sock_filter> {
    build(|table, add| {
        for number in [table.connect, table.listen] {
            add(number, None, libc::SECCOMP_RET_USER_NOTIF);
        }
    })
}

/// Whether a reported call is `listen`, and not `connect`.
pub(super) fn is_listen(call: &libc::seccomp_data) -> bool {
    let number = call.nr.cast_unsigned();
    TABLES
        .iter()
        .any(|table| table.architecture == call.arch && table.base + table.listen == number)
}

/// Adds a rule: a call's number, an argument's offset and value if that matters, and the action.
type AddRule<'a> = &'a mut dyn FnMut(u32, Option<(u32, u32)>, u32);

fn build(rules: impl Fn(&CallTable, AddRule<'_>)) -> Vec<sock_filter> {
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut filter = Vec::new();
    for table in &TABLES {
        rules(table, &mut |number, argument, action| {
            let mut conditions =
                vec![(ARCHITECTURE, table.architecture), (NUMBER, table.base + number)];
            conditions.extend(argument);
            for (index, &(offset, value)) in conditions.iter().enumerate() {
                let to_next_rule = 2 * (conditions.len() - index) - 1;
                filter.push(instruction(BPF_LD | BPF_W | BPF_ABS, offset, 0));
                filter.push(instruction(BPF_JMP | BPF_JEQ | BPF_K, value, to_next_rule as u8));
            }
            filter.push(instruction(BPF_RET | BPF_K, action, 0));
        });
    }
    filter.push(instruction(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW, 0));
    filter
}
