#pragma once

int check_command(int count, char **arguments);
