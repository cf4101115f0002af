#pragma once

// What the manual's C blocks take a reader's program to have.

#include <hiptune/hiptune.h>

#include <stdio.h>
#include <stdlib.h>

static hiptune_device* device;
static void *stream, *input, *output, *signal, *spectrum, *samples, *counts, *taps;
static const size_t size = 1000;

/// Opens the device and gives each array its memory, full of zeros.
static void allocate_names(void) {
    static const char zeros[1 << 20];
    void** const arrays[] = {&input, &output, &signal, &spectrum, &samples, &counts, &taps};
    if (hiptune_device_open("auto", 0, &device) != HIPTUNE_SUCCESS) abort();
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; ++i)
        if (hiptune_malloc(device, sizeof zeros, arrays[i]) != HIPTUNE_SUCCESS ||
            hiptune_memcpy(device, *arrays[i], zeros, sizeof zeros, NULL) != HIPTUNE_SUCCESS)
            abort();
}
