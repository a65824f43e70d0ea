#!/bin/bash
# Turns a Raspberry Pi into a doigt table. docs/install.md is the manual.
# The scripts are part of the Python package, so that `doigt workshop` can copy them onto cards.
# shellcheck source=../../firmware/doigt/workshop/installer/install.sh
. "$(dirname "$0")/../../firmware/doigt/workshop/installer/install.sh"
