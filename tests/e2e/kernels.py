"""Each function makes the kernel seem like another's, for this process and its children."""
import ctypes
import errno
import os


def load_filter(action, call):
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    allow = 0x7fff0000
    rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
    seccomp.seccomp_rule_add(rules, action, seccomp.seccomp_syscall_resolve_name(call), 0)
    seccomp.seccomp_load(rules)
    return seccomp.seccomp_notify_fd(rules)


def without_landlock():
    load_filter(0x50000 | errno.ENOSYS, b"landlock_create_ruleset")


def with_a_listener():
    """As under WSL2's mirrored networking. Start the process with close_fds=False."""
    notify = 0x7fc00000
    os.set_inheritable(load_filter(notify, b"swapon"), True)
