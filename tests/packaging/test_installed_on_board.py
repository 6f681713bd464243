# SPDX-License-Identifier: MIT
"""The Debian packages, and a build from a git URL, each on a board stripped of zpka."""

import pytest
from debian_system import base_system, dkms_program
from user_shell import check

from boards.toolchain.cache import CHECKOUT
from boards.virtual import Board
from boards.virtual.counters import counted, driver_jobs, take_counters
from boards.virtual.machine import BUILD
from engine.harness import software
from support.keys import rsa_key

pytestmark = pytest.mark.long

KERNEL = BUILD / "linux"
CROSS = {"ARCH": "arm", "CROSS_COMPILE": "arm-linux-gnueabihf-"}


@pytest.fixture
def bare_board():
    with Board() as board:
        board.check("rmmod zpka && find /etc /lib /usr -name '*zpka*' -prune -exec rm -r {} +")
        yield board


def load_driver(board, module):
    board.put("/tmp/zpka.ko", module.read_bytes())
    board.check("insmod /tmp/zpka.ko")


def assert_signs(board, tmp_path, launcher, options=""):
    key = tmp_path / "key.pem"
    key.write_text(rsa_key(2048).pem())
    board.put("/tmp/key.pem", key.read_text())
    before = driver_jobs(board)
    output = board.check(counted(f"{launcher} dgst {options} -sha256 -hex -sign /tmp/key.pem"))
    assert output.split()[-1] == software("dgst", "-sha256", "-sign", key).hex()
    assert take_counters(board).hardware == 1
    assert driver_jobs(board) == before + 1


def build_with_dkms(package, tmp_path):
    check("dpkg-deb", "--extract", package, tmp_path / "dkms-package")
    [source] = (tmp_path / "dkms-package/usr/src").iterdir()
    tree = tmp_path / "dkms"
    tree.mkdir()
    release = (KERNEL / "include/config/kernel.release").read_text().strip()
    folders = ["--dkmstree", tree, "--sourcetree", source.parent, "--kernelsourcedir", KERNEL]
    check(dkms_program(), "build", source, "-k", f"{release}/armv7l", *folders, **CROSS)
    [built] = tree.glob(f"zpka/*/{release}/armv7l/module/zpka.ko")
    return built


def test_debian_packages(bare_board, tmp_path):
    board = bare_board
    check("make", "deb", f"DEB={tmp_path}/deb")
    packages = {path.name.split("_")[0]: path for path in tmp_path.glob("deb/*.deb")}
    # The board has no compiler, so DKMS runs on this machine.
    load_driver(board, build_with_dkms(packages.pop("zpka-dkms"), tmp_path))

    # Nor has it Python.
    check("dpkg-deb", "--extract", packages.pop("python3-zpka"), tmp_path / "python")
    installed = tmp_path / "python/usr/lib/python3/dist-packages/zpka"
    check("diff", "--exclude=__pycache__", installed, CHECKOUT / "userspace/python/zpka")

    board.check("tar x -C /", stdin=base_system().read_bytes())
    for name, path in packages.items():
        board.put(f"/tmp/{name}.deb", path.read_bytes())
    board.check("/usr/bin/dpkg --install /tmp/*.deb")
    board.check("zpka selftest")

    # Only the package's group and udev rule let this user in.
    board.check("/bin/udevadm test /sys/class/misc/zpka0 && chmod 1777 /run")
    as_user = "start-stop-daemon -S -c {} -x {} --".format
    assert "permission" in board.run(f"{as_user('nobody', '/usr/bin/zpka')} info").stderr
    board.check("/usr/sbin/usermod --append --groups zpka nobody")
    openssl = as_user("nobody", "/usr/bin/openssl")
    assert_signs(board, tmp_path, openssl, "-engine zpka")
    board.check("echo .include /etc/ssl/zpka.cnf >>/etc/ssl/openssl.cnf")
    assert_signs(board, tmp_path, openssl)

    board.check(f"/usr/bin/dpkg --purge {' '.join(packages)}")
    assert board.check("find /etc /lib /usr -name '*zpka*'") == ""
    board.check("openssl dgst -sign /tmp/key.pem")  # The line that is left does no harm.


def test_a_build_from_a_git_url(bare_board, tmp_path):
    """Builds the last commit, not the working tree."""
    clone, staged = tmp_path / "clone", tmp_path / "staged"
    check("git", "clone", "--depth", "1", CHECKOUT.as_uri(), clone)
    compiler = f"CC={CROSS['CROSS_COMPILE']}gcc --sysroot={BUILD / 'sysroot'}"
    places = [f"DESTDIR={staged}", "PREFIX=/opt/zpka"]
    check("make", "install", compiler, *places, cwd=clone, PATH="/usr/bin:/bin")
    check("make", "-C", "kernel-driver", f"KERNEL_SRC={KERNEL}", cwd=clone, **CROSS)

    check("tar", "--create", "--file", tmp_path / "staged.tar", "opt", cwd=staged)
    bare_board.check("tar x -C /", stdin=(tmp_path / "staged.tar").read_bytes())
    load_driver(bare_board, clone / "kernel-driver/zpka.ko")
    bare_board.check("/opt/zpka/bin/zpka selftest")
    assert_signs(
        bare_board, tmp_path, "OPENSSL_ENGINES=/opt/zpka/lib/engines-3 openssl", "-engine zpka"
    )
    provider = "OPENSSL_MODULES=/opt/zpka/lib/ossl-modules OPENSSL_CONF=/opt/zpka/etc/ssl/zpka.cnf"
    assert_signs(bare_board, tmp_path, f"{provider} openssl")
