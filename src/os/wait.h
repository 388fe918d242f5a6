/* Waiting for another thread without using the processor. */
#ifndef VLK_OS_WAIT_H
#define VLK_OS_WAIT_H

/* Call this each time that a lock is found taken, with the number of earlier `tries`. The first few
 * calls yield the processor, which is enough if the holder is running. Later ones sleep briefly. */
void vlk__os_back_off(unsigned tries);

#endif
