/* Windows with no graphics driver: OpenGL 1.1, with no extensions. Nothing is drawn. */
#include <stdint.h>
#include <string.h>
#define EXPORT __declspec(dllexport)

static _Thread_local void *current, *current_device;

/* A PIXELFORMATDESCRIPTOR: double-buffered, generic, for a window, with 8 bits of each colour. */
static const uint8_t format[40] = {40, 0, 1, 0, 0x65, 0, 0, 0, 0, 32, 8, 16, 8, 8, 8};

EXPORT int wglChoosePixelFormat(void *device, const void *wanted) { return 1; }
EXPORT int wglGetPixelFormat(void *device) { return 1; }
EXPORT int wglSetPixelFormat(void *device, int index, const void *described) { return 1; }
EXPORT int wglSwapBuffers(void *device) { return 1; }
EXPORT int wglShareLists(void *first, void *second) { return 1; }
EXPORT void *wglGetProcAddress(const char *name) { return NULL; }
EXPORT void *wglGetCurrentContext(void) { return current; }
EXPORT void *wglGetCurrentDC(void) { return current_device; }

EXPORT int wglDescribePixelFormat(void *device, int index, unsigned room, void *described) {
    if (described) memcpy(described, format, sizeof format);
    return 1;
}

EXPORT void *wglCreateContext(void *device) {
    static _Atomic uintptr_t count;
    return (void *)++count;
}

EXPORT int wglMakeCurrent(void *device, void *context) {
    current = context;
    current_device = context ? device : NULL;
    return 1;
}

EXPORT int wglDeleteContext(void *context) { return context != current || wglMakeCurrent(NULL, NULL); }

EXPORT unsigned glGetError(void) { return 0; }
EXPORT void glGetIntegerv(unsigned name, int *value) {}
EXPORT void glGetFloatv(unsigned name, float *value) {}
EXPORT void glClearColor(float red, float green, float blue, float alpha) {}

EXPORT const char *glGetString(unsigned name) {
    static const char *strings[] = {"Microsoft Corporation", "GDI Generic", "1.1.0", "GL_EXT_bgra"};
    return current && name - 0x1F00 < 4 ? strings[name - 0x1F00] : NULL;
}
