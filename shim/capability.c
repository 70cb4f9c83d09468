#include "implementations.h"
bool capabilities_need_wrapping(enum table table) { (void)table; return false; }
