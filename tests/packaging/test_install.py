# SPDX-License-Identifier: MIT
"""`make install` on this machine, from the source archive that the layer carries."""

import re
import shlex

import pytest
from user_shell import check, run

from boards.toolchain.cache import CHECKOUT

PROGRAM = """
#include <stdio.h>
#include <zpka.h>
int main(void) { return puts(zpka_strerror(ZPKA_ERR_EVEN_MODULUS)) < 0; }
"""


@pytest.fixture(scope="module")
def layer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("petalinux")
    archive = f"{folder}/zpka-$(VERSION).tar.gz"
    check("make", "petalinux", f"LAYER={folder}/meta-zpka", f"SOURCE_ARCHIVE={archive}")
    return folder / "meta-zpka"


@pytest.fixture(scope="module")
def source(layer, tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    [archive] = layer.rglob("*.tar.gz")
    check("tar", "--extract", "--file", archive, cwd=folder)
    [unpacked] = folder.iterdir()
    return unpacked


@pytest.fixture(scope="module")
def prefix(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "a user's programs"
    check("make", "install", f"PREFIX={folder}", cwd=source, PATH="/usr/bin:/bin")
    return folder


def test_installing_needs_no_toolchain(source, prefix):
    build = source / "build"
    assert {path.name for path in build.iterdir()} == {"pl", "release"}
    assert [path.name for path in build.glob("pl/*")] == ["assembler"]  # Its tables, made by sed.


def test_the_tool_and_the_engine_find_the_library(prefix):
    result = run(prefix / "bin/zpka", "info", ZPKA_DEVICE="sim")
    assert result.returncode == 1
    assert "simulator" in result.stderr
    engines = str(prefix / "lib/engines-3")
    assert "[ available ]" in check("openssl", "engine", "-t", "zpka", OPENSSL_ENGINES=engines)


def test_the_installed_configuration_switches_the_provider_on(prefix):
    files = {"OPENSSL_CONF": "etc/ssl/zpka.cnf", "OPENSSL_MODULES": "lib/ossl-modules"}
    variables = {name: str(prefix / path) for name, path in files.items()}
    assert re.search("RSA.* @ zpka", check("openssl", "list", "-signature-algorithms", **variables))


def test_a_program_builds_with_pkg_config(prefix, tmp_path):
    search = str(prefix / "lib/pkgconfig")
    flags = shlex.split(check("pkg-config", "--cflags", "--libs", "zpka", PKG_CONFIG_PATH=search))
    (tmp_path / "program.c").write_text(PROGRAM)
    check("cc", "program.c", *flags, cwd=tmp_path)
    assert "[libzpka.so.0]" in check("readelf", "--dynamic", tmp_path / "a.out")
    assert "even" in check(tmp_path / "a.out", LD_LIBRARY_PATH=str(prefix / "lib"))


@pytest.mark.parametrize(
    ("page", "topic"),
    [
        ("man1/zpka.1", "--cycles"),
        ("man3/libzpka.3", "zpka_modexp"),
        ("man4/zpka.4", "ZPKA_IOC_RUN"),
        ("man7/zpka-engine.7", "OPENSSL_CONF"),
        ("man7/zpka-provider.7", "zpka.cnf"),
        ("man7/zpka-programs.7", "Paillier"),
        ("man7/zpka-instruction-set.7", "mont_add"),
    ],
)
def test_man_page(prefix, page, topic):
    path = prefix / "share/man" / page
    assert f'"{path.stem} - ' in check("lexgrog", path)
    text = check("man", "--local-file", "--no-hyphenation", path, LC_ALL="C")
    assert topic in text
    assert ".md" not in text.replace("README.md", "")


def test_destdir_stages_the_files_and_leaves_no_trace_in_them(source, prefix):
    check("make", "install", "DESTDIR=staged", "PREFIX=/usr", cwd=source)
    staged = source / "staged"
    for variable in ("enginesdir", "modulesdir"):
        folder = check("pkg-config", f"--variable={variable}", "libcrypto").strip()
        assert (staged / folder.lstrip("/") / "zpka.so").is_file()
    assert (staged / "etc/ssl/zpka.cnf").is_file()
    assert (staged / "usr/lib/udev/rules.d/60-zpka.rules").is_file()
    assert run("grep", "--recursive", "--files-with-matches", "staged", staged).stdout == ""


def test_a_relative_prefix_is_refused(source):
    result = run("make", "install", "PREFIX=~/local", cwd=source)
    assert result.returncode != 0
    assert "PREFIX must be an absolute path" in result.stderr


def test_the_packages_agree_with_the_source(layer, source):
    version = source.name.removeprefix("zpka-")
    changelog = CHECKOUT / "ps/debian/changelog"
    assert check("dpkg-parsechangelog", "-l", changelog, "-S", "Version").strip() == version

    shared = (layer / "recipes-zpka/zpka/zpka.inc").read_text()
    assert f'PV = "{version}"' in shared
    assert f"md5={check('md5sum', source / 'LICENSE').split()[0]}" in shared

    recipes = "".join(recipe.read_text() for recipe in layer.rglob("*.bb"))
    parts = re.findall(r'ZPKA_PART = "(\w+)"', recipes)
    assert parts
    targets = [f"install-{part}" for part in parts]
    targets += [f"release-{part}" for part in parts if part != "validation"]
    check("make", "--dry-run", *targets, cwd=source)


def test_the_device_tree_include_binds_the_driver(layer, tmp_path):
    [include] = layer.rglob("zpka.dtsi")
    generated = '/ { zpka_0: zpka { compatible = "xlnx,zpka-1.0"; }; };'
    (tmp_path / "top.dts").write_text(f'/dts-v1/; {generated} /include/ "{include}"')
    check("dtc", "-o", "top.dtb", "top.dts", cwd=tmp_path)
    compatible = check("fdtget", "top.dtb", "/zpka", "compatible", cwd=tmp_path).strip()
    driver = (CHECKOUT / "kernel-driver/linux/platform.c").read_text()
    assert f'.compatible = "{compatible}"' in driver


def test_the_tool_assembles_an_installed_example(prefix):
    example = prefix / "share/zpka/examples/miller-rabin.zp"
    assert check(prefix / "bin/zpka", "asm", example).startswith("inputs: n a\n")
