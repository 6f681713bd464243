# SPDX-License-Identifier: MIT
"""Boots the card that `make image` wrote, from its first boot loader to a login."""

import array
import re
import subprocess
from xml.etree import ElementTree

import pytest

from boards.microzed.image.emulator import BUILD, CARD, Emulator, copy_card, read_boot_file
from boards.virtual.machine import BoardError
from support import ROOT
from support.keys import rsa_key

pytestmark = pytest.mark.long

VALIDATION = ROOT / "tests/validation"
SYNC_WORD = bytes.fromhex("aa995566")
FPGA0_CLK_CTRL = 0xF8000170
JOBS = "cat /sys/class/misc/zpka0/counters/jobs"


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    """The menu times out, so this is the default entry."""
    with Emulator(copy_card(tmp_path_factory.mktemp("card"))) as emulator:
        emulator.log_in()
        yield emulator


def test_java_wrote_the_vectors():
    written = subprocess.check_output([BUILD / "java", VALIDATION / "Vectors.java"], text=True)
    assert written == (VALIDATION / "vectors.txt").read_text()


def list_folder(path):
    """{name: (owner, group)} on the card as it was built."""
    listing = ["/sbin/debugfs", "-R", f"ls -p {path}", f"{CARD}?offset={33 << 20}"]
    entries = [line.split("/") for line in subprocess.check_output(listing, text=True).split()]
    return {entry[5]: (entry[3], entry[4]) for entry in entries}


def test_the_card_holds_no_seed_address_or_key():
    etc, ssh = list_folder("/etc"), list_folder("/etc/ssh")
    assert "passwd" in etc
    assert not etc.keys() & {"random-seed", "ethernet-address", "machine-id"}
    assert set(etc.values()) == {("0", "0")}
    assert "sshd_config" in ssh
    assert not [name for name in ssh if "key" in name]
    assert list_folder("/root").keys() == list_folder("/etc/ssl/private").keys() == {".", ".."}


def test_every_stage_ran(board):
    stages = ["U-Boot SPL", "bytes in bitstream", "Starting kernel", "self-test passed", "login:"]
    assert re.search(".*".join(stages), board.transcript, re.DOTALL)
    assert board.check("nproc") == "2\n"


def test_the_fabric_got_the_bitstream(board):
    sent = array.array("I", board.bitstream.read_bytes())
    sent.byteswap()
    assert SYNC_WORD in sent.tobytes()[:64]
    assert read_boot_file(CARD, "zpka.bit").endswith(sent.tobytes())


def test_boot_files_and_device_tree_agree_on_the_clock(board):
    divisor = 1000 // board.bus_mhz
    assert int(board.check(f"devmem {FPGA0_CLK_CTRL}"), 16) == 1 << 20 | divisor << 8
    driver_hz = int(re.search(r"(\d+) Hz, self-test passed", board.transcript)[1])
    assert driver_hz == pytest.approx(board.clock_mhz * 1e6, rel=1e-6)
    node = "/proc/device-tree/axi/crypto@43c00000"
    assert int(board.check(f"xxd -p {node}/assigned-clock-rates"), 16) == board.bus_mhz * 10**6


def test_the_group_may_use_the_device(board):
    assert board.check("stat -c '%U %G %a' /dev/zpka0") == "root zpka 660\n"
    as_user = "start-stop-daemon -S -c nobody:{} -x /usr/bin/zpka -- modexp 2 5 3d"
    assert board.check(as_user.format("zpka")) == "20\n"
    status, output = board.run(as_user.format("nogroup"))
    assert status == 1
    assert "permission" in output.lower()


def test_dhcp_gives_an_address_and_nothing_listens(board):
    board.check("timeout 30 sh -c 'until ip -4 address show eth0 | grep inet; do sleep 1; done'")
    assert "inet 10.0.2.15/24" in board.check("ip -4 address show eth0")
    assert board.check("tail -q -n +2 /proc/net/tcp /proc/net/udp") == ""


def test_the_provider_is_on_for_every_program(board):
    board.put("/tmp/key.pem", rsa_key(1024).pem().encode())
    before = int(board.check(JOBS))
    board.check("openssl dgst -hex -sign /tmp/key.pem /etc/motd")
    assert int(board.check(JOBS)) > before


def test_validation_passes(board):
    before = int(board.check(JOBS))
    assert board.check("zpka-validate").endswith("zpka-validate: PASSED\n")
    report = ElementTree.fromstring(board.check("cat zpka-validation.xml")).find("testsuite")
    assert [report.get(kind) for kind in ("errors", "failures", "skipped")] == ["0"] * 3
    names = {case.get("name") for case in report.iter("testcase")}
    units = re.findall(r"^(coprocessor|mpl): \d", board.check("zpka info"), re.MULTILINE)
    assert units
    for unit in units:
        assert {f"test_java_sample[{unit}]", f"test_python_sample[largest-{unit}]"} <= names
    assert {"test_openssl_signs_as_software_does[provider]", "test_libgcrypt"} <= names
    assert "coprocessor" not in units or {"test_curve[p256]", "test_x25519"} <= names
    assert int(board.check(JOBS)) - before > 100 * len(units)


def test_validation_covers_kernel_crypto_once_it_is_on(board):
    reload = "rmmod zpka && insmod /lib/modules/zpka.ko"
    board.check(f"{reload} crypto=1")
    status, output = board.run("PYTEST_ADDOPTS='-k kernel' zpka-validate")
    board.check(reload)
    assert status == 0
    assert "test_kernel_crypto PASSED" in output


def test_validation_reports_a_wrong_answer(board):
    vectors = "/usr/share/zpka/tests/validation/vectors.txt"
    board.check(f"echo '2 5 3d 21' >>{vectors}")
    status, output = board.run("PYTEST_ADDOPTS='-x -k java' zpka-validate --junit /boot/bad.xml")
    board.check(f"sed -i '$d' {vectors}")
    assert status == 1
    assert "are wrong, such as 02 05 3d" in output
    assert 'failures="1"' in board.check("cat /boot/bad.xml")


def test_speed_report(board):
    # A second of a busy fabric would take many minutes to simulate.
    board.put("/tmp/short-alarm.so", (BUILD / "virtual/guest/short-alarm.so").read_bytes())
    report = board.check("LD_PRELOAD=/tmp/short-alarm.so SHORT_ALARM_MS=25 zpka-validate --speed")
    measured_mhz = float(re.search(r"fabric clock: ([\d.]+) MHz", report)[1])
    assert measured_mhz == pytest.approx(board.clock_mhz, rel=0.1)
    for operation in ("rsa2048-verify", "ffdh2048"):
        row = re.search(rf"^\| {operation} +\|(.*)\|$", report, re.MULTILINE)[1]
        assert [float(cell) > 0 for cell in row.split("|")] == [True] * 5


def test_a_second_boot_keeps_the_address_and_renews_the_seed(tmp_path):
    card = copy_card(tmp_path)
    address = "02:00:00:12:34:56"
    with Emulator(card) as first:
        first.log_in()
        assert first.check("cmp /etc/ethernet-address /sys/class/net/eth0/address") == ""
        first.check(f"echo {address} >/etc/ethernet-address")  # QEMU's own never changes.
        seed = first.check("xxd -p /etc/random-seed")
        first.power_off()
    with Emulator(card) as second:
        second.log_in()
        assert "recovery" not in second.transcript
        assert second.check("cat /sys/class/net/eth0/address") == f"{address}\n"
        assert second.check("stat -c '%s %a' /etc/random-seed") == "64 600\n"
        assert second.check("xxd -p /etc/random-seed") != seed


def test_a_public_key_on_the_boot_partition_starts_sshd(tmp_path):
    card = copy_card(tmp_path)
    with Emulator(card) as first:
        first.log_in()
        first.check("ssh-keygen -q -N '' -f key && cp key.pub /boot/authorized_keys")
        # The emulated CPU would take minutes to make this one.
        first.put("/etc/ssh/ssh_host_rsa_key", rsa_key(2048).pem().encode())
        first.check("chmod 600 /etc/ssh/ssh_host_rsa_key")
        first.power_off()
    with Emulator(card) as second:
        second.log_in()
        second.check("timeout 60 sh -c 'until [ -e /run/sshd.pid ]; do sleep 1; done'")
        ssh = "OPENSSL_CONF=/dev/null ssh -q -tt -i key -o StrictHostKeyChecking=accept-new"
        before = int(second.check(JOBS))
        terminal = second.check(f"{ssh} -o HostKeyAlgorithms=rsa-sha2-256 localhost tty </dev/null")
        assert terminal.startswith("/dev/pts/")
        assert int(second.check(JOBS)) > before


def assert_no_fabric(board):
    """The emulator would have stopped at any access to it."""
    assert not board.bitstream.exists()
    assert "crypto" not in board.check("ls /proc/device-tree/axi")
    assert board.run("ls /dev/zpka0")[0] == 1


def test_the_menu_can_skip_the_fabric(tmp_path):
    with Emulator(copy_card(tmp_path)) as bare:
        bare.choose_second_entry()
        bare.log_in()
        assert_no_fabric(bare)
        status, output = bare.run("zpka-validate")
        assert status == 1
        assert "/dev/zpka0" in output
        assert output.endswith("zpka-validate: FAILED\n")
        with pytest.raises(BoardError, match="the fabric, which has no bitstream"):
            bare.run("devmem 0x43c00000")


def test_a_bitstream_for_the_other_chip_is_not_loaded(tmp_path):
    card = copy_card(tmp_path)
    other = "7z020" if b"7z010" in read_boot_file(card, "zpka.bit")[:256] else "7z010"
    with Emulator(card, chip=other) as wrong:
        wrong.log_in()
        assert "zpka.bit did not load" in wrong.transcript
        assert_no_fabric(wrong)
