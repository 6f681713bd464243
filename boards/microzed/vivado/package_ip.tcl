# SPDX-License-Identifier: MIT
# Packages the accelerator as zpka:ip:zpka:1.0 in ./ip. vivado.mk sets the environment.

proc numbers {first last {step 1}} {
    for {set number $first} {$number <= $last} {incr number $step} {
        lappend numbers $number
    }
    return $numbers
}

# The dialogue offers only the values that the RTL accepts.
proc offer_parameter {core name title choices} {
    set parameter [ipx::get_user_parameters $name -of_objects $core]
    set_property display_name $title $parameter
    set_property value_validation_type list $parameter
    set_property value_validation_list $choices $parameter
}

create_project -force package_ip package_ip -part xc7z010clg400-1

# Keeps the files in the order given, and keeps those that only other parameters use.
set_property source_mgmt_mode None [current_project]
foreach source $env(ZPKA_SOURCES) {
    add_files -norecurse [list [file join $env(ZPKA_CHECKOUT) $source]]
}
set_property top zpka_ip [current_fileset]

ipx::package_project -root_dir ip -vendor zpka -library ip -taxonomy /UserIP -import_files
set core [ipx::current_core]
set_property name zpka $core
set_property version 1.0 $core
set_property display_name "zpka public-key accelerator" $core
set_property description "Modular exponentiation and RSA behind an AXI4-Lite slave" $core
set_property supported_families {zynq Production} $core

offer_parameter $core Lanes "Coprocessor lanes (0: none)" [numbers 0 16 2]
offer_parameter $core Cells "Cells in a lane, at two DSPs each" [numbers 1 15]
offer_parameter $core LutCells "Cells in LUTs, with no DSPs (1: yes)" {0 1}
offer_parameter $core Multiplier "Multiplier (0: cells; 1 to 5: a full-width core)" [numbers 0 5]
offer_parameter $core CoreBits "Longest modulus of a full-width core" [numbers 522 2048]
offer_parameter $core MaluDigitBits "MALU digit bits" {1 2 3 4 6 8}
offer_parameter $core MplDigitBits "MPL digit bits (0: no exponentiator)" [concat 0 [numbers 2 64]]
# Only a configuration with an RNS unit brings its sources.
offer_parameter $core RnsUnits "RNS units" [numbers 0 [dict exists $env(ZPKA_PARAMETERS) RnsUnits]]

dict for {name default} $env(ZPKA_PARAMETERS) {
    set_property value $default [ipx::get_user_parameters $name -of_objects $core]
    set_property value $default [ipx::get_hdl_parameters $name -of_objects $core]
}

ipx::create_xgui_files $core
ipx::update_checksums $core
ipx::check_integrity $core
ipx::save_core $core
close_project
