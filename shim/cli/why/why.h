#pragma once

int why_command(int count, char **arguments);
