#pragma once

/* Decides, for each image that has been registered since, whether the runtime gets it as it is or
 * repaired. It initialises the driver, so it belongs inside a call that would. */
void settle_registered_images(void);
