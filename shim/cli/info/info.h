#pragma once

int info_command(int count, char **arguments);
