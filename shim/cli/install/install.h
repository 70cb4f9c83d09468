#pragma once

int install_parts_command(int count, char **arguments);
