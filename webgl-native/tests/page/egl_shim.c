/* A libEGL.so.1 that wraps Mesa's, whose path is REAL, and makes it look like other machines.
 *
 * SHIM_HIDES lists extensions to take away, and SHIM_DEVICES the devices to show:
 *   locked    cannot be opened      refusing  makes no context      old  has only GL ES 2
 *   software  says that it is       any other word is a GPU that works
 * A context's renderer is the word of its device, or "surfaceless" or "default".
 *
 * With SHIM_MONITOR the displays are the real ones. A swap waits for the next of 60 refreshes a second, unless
 * its interval is 0, and says so on standard error. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef void *Word;
static const char *opened = "";
static struct { Word context; const char *renderer; } made[64];
static int made_count;

/* Every EGL function that is wrapped takes at most five integers or pointers. */
static Word call(const char *name, Word a, Word b, Word c, Word d, Word e) {
    Word (*find)(const char *) = dlsym(dlopen(REAL, RTLD_NOW), "eglGetProcAddress");
    Word (*function)(Word, Word, Word, Word, Word) = find(name);
    return function(a, b, c, d, e);
}

#define FORWARD(name) Word name(Word a, Word b, Word c, Word d, Word e) { return call(#name, a, b, c, d, e); }
FORWARD(eglBindAPI) FORWARD(eglChooseConfig) FORWARD(eglCreatePbufferSurface) FORWARD(eglCreateWindowSurface)
FORWARD(eglDestroyContext) FORWARD(eglDestroySurface) FORWARD(eglGetConfigAttrib) FORWARD(eglGetCurrentContext)
FORWARD(eglGetCurrentDisplay) FORWARD(eglGetCurrentSurface) FORWARD(eglGetError) FORWARD(eglQueryAPI)
FORWARD(eglQueryContext) FORWARD(eglQuerySurface) FORWARD(eglTerminate)

static Word unpaced[64];

Word eglSwapInterval(Word display, int interval) {
    Word surface = eglGetCurrentSurface((Word)0x3059, 0, 0, 0, 0), *slot = unpaced;
    while (*slot && *slot != surface) slot++;
    *slot = interval ? unpaced : surface;
    return call("eglSwapInterval", display, (Word)(size_t)interval, 0, 0, 0);
}

Word eglSwapBuffers(Word display, Word surface) {
    Word *slot = unpaced;
    while (*slot && *slot != surface) slot++;
    if (!*slot) {
        const long period = 1000000000 / 60;
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        nanosleep(&(struct timespec){0, period - now.tv_nsec % period}, NULL);
        fputs("waited\n", stderr);
    }
    return call("eglSwapBuffers", display, surface, 0, 0, 0);
}

static int hides(const char *extension) { return strstr(getenv("SHIM_HIDES"), extension) != NULL; }
static int is(const char *word) { return !strcmp(opened, word); }

const char *eglQueryString(Word display, Word name) {
    if (getenv("SHIM_MONITOR")) return call("eglQueryString", display, name, 0, 0, 0);
    char *rest = strdup(call("eglQueryString", display, name, 0, 0, 0)), *kept = calloc(strlen(rest) + 2, 1);
    for (char *word; (word = strsep(&rest, " "));)
        if (!hides(word)) strcat(strcat(kept, word), " ");
    return kept;
}

static int query_devices(int room, char **devices, int *count) {
    char *rest = strdup(getenv("SHIM_DEVICES"));
    *count = 0;
    for (char *word; (word = strsep(&rest, " ")) && *word; ++*count)
        if (devices) devices[*count] = word;
    return 1;
}

static const char *describe(const char *device, int name) {
    return strcmp(device, "software") ? "EGL_EXT_device_drm" : "EGL_MESA_device_software";
}

static Word open_as(const char *word) {
    opened = word;
    return call("eglGetPlatformDisplayEXT", (Word)0x31DD, 0, 0, 0, 0);
}

static Word get_platform_display(int platform, const char *device) { return open_as(device ? device : "surfaceless"); }
Word eglGetDisplay(Word native) { return open_as("default"); }

Word eglInitialize(Word display, Word major, Word minor) {
    return is("locked") ? NULL : call("eglInitialize", display, major, minor, 0, 0);
}

Word eglCreateContext(Word display, Word config, Word sharing, int *wanted) {
    if (is("refusing") || (is("old") && wanted[1] > 2)) return NULL;
    made[made_count].renderer = opened;
    return made[made_count++].context = call("eglCreateContext", display, config, sharing, wanted, 0);
}

Word eglMakeCurrent(Word display, Word draw, Word read, Word context) {
    if (context && !draw && hides("EGL_KHR_surfaceless_context")) return NULL;
    return call("eglMakeCurrent", display, draw, read, context, 0);
}

static const char *get_string(unsigned name) {
    for (int index = made_count; name == 0x1F01 && index--;)
        if (made[index].context == eglGetCurrentContext(0, 0, 0, 0, 0)) return made[index].renderer;
    return call("glGetString", (Word)(size_t)name, 0, 0, 0, 0);
}

Word eglGetProcAddress(char *name) {
    if (getenv("SHIM_MONITOR")) return call("eglGetProcAddress", name, 0, 0, 0, 0);
    if (!strcmp(name, "eglQueryDevicesEXT")) return query_devices;
    if (!strcmp(name, "eglQueryDeviceStringEXT")) return describe;
    if (!strcmp(name, "eglGetPlatformDisplayEXT")) return get_platform_display;
    if (!strcmp(name, "glGetString")) return get_string;
    return call("eglGetProcAddress", name, 0, 0, 0, 0);
}
