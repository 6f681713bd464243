# SPDX-License-Identifier: MIT
# U-Boot's script. The build fills in the clock's divisor and wraps it as boot.scr.

setenv bootargs console=ttyPS0,115200 earlycon root=/dev/mmcblk0p2 rootwait rw cryptomgr.notests=1
setenv bitstream_addr 0x10000000

# These registers are in the SLCR, which is locked between uses.
setenv unlock 'mw.l 0xf8000008 0xdf0d'
setenv lock 'mw.l 0xf8000004 0x767b'

# FPGA0_CLK_CTRL: the IO PLL's 1000 MHz, divided by bits 13:8 and by 1.
setenv set_clock 'run unlock; mw.l 0xf8000170 0x0010@DIVISOR@00; run lock'

# `fpga loadb` asserts the resets, loads, enables the level shifters and releases the resets. It
# releases them as DONE rises, which may be before the design has seen an edge, so pulse them again.
setenv load_fabric 'load mmc 0:1 ${bitstream_addr} zpka.bit && fpga loadb 0 ${bitstream_addr} ${filesize}'
setenv reset_fabric 'run unlock; mw.l 0xf8000240 0xf; sleep 0.01; mw.l 0xf8000240 0; run lock'

setenv load_linux 'load mmc 0:1 ${kernel_addr_r} zImage && load mmc 0:1 ${fdt_addr_r} microzed.dtb'
setenv remove_node 'fdt addr ${fdt_addr_r} && fdt rm /axi/crypto@43c00000'
setenv start_linux 'bootz ${kernel_addr_r} - ${fdt_addr_r}'

setenv boot_bare 'run load_linux remove_node start_linux'
setenv boot_fabric 'if run set_clock load_fabric; then run reset_fabric load_linux start_linux; else echo zpka.bit did not load: starting without the fabric; run boot_bare; fi'

setenv bootmenu_0 'Linux with zpka=run boot_fabric'
setenv bootmenu_1 'Linux without the fabric=run boot_bare'
bootmenu 3
