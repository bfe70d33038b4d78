/* Stands in for ANGLE: as much of EGL as we use, over WGL. Wine has no GL ES, so its contexts are
 * desktop ones that say that they are GL ES 3, and their renderer's name starts with "mock".
 * It ends the process if two threads have contexts at once, which ANGLE's Direct3D does not allow. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
#include <GL/gl.h>
#define EXPORT __declspec(dllexport)

static HDC hidden;
static _Thread_local void *current, *current_surface;
static _Atomic int busy_threads;

static HDC device_of(HWND window) {
    PIXELFORMATDESCRIPTOR format = {
        sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER, PFD_TYPE_RGBA, 24};
    HDC device = GetDC(window);
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    return device;
}

static DWORD WINAPI keep_hidden_window(void *ready) {
    hidden = device_of(CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL));
    SetEvent(ready);
    for (MSG message; GetMessageA(&message, NULL, 0, 0);) DispatchMessageA(&message);
    return 0;
}

EXPORT int eglInitialize(void *display, int *major, int *minor) {
    if (getenv("MOCK_EGL_FAILS")) return 0;
    if (hidden) return 1;
    HANDLE ready = CreateEventA(NULL, TRUE, FALSE, NULL);
    CreateThread(NULL, 0, keep_hidden_window, ready, 0, NULL);
    WaitForSingleObject(ready, INFINITE);
    return 1;
}

EXPORT int eglChooseConfig(void *display, const int *wanted, void **configs, int room, int *count) {
    *configs = (void *)1;
    return *count = 1;
}

EXPORT void *eglCreateContext(void *display, void *config, void *sharing, const int *wanted) {
    /* The version is asked for first. */
    if (wanted[0] != 0x3098 || (getenv("MOCK_EGL_ES2") && wanted[1] > 2)) return NULL;
    return wglCreateContext(hidden);
}

EXPORT int eglMakeCurrent(void *display, void *surface, void *read, void *context) {
    if ((busy_threads += !!context - !!current) > 1) abort();
    current = context;
    current_surface = surface;
    return wglMakeCurrent(surface ? surface : hidden, context);
}

EXPORT int eglSwapBuffers(void *display, void *surface) {
    if (surface != current_surface) return 0;
    fputs("mock EGL: swapped\n", stderr);
    fflush(stderr);
    return SwapBuffers(surface);
}

static const GLubyte *get_string(GLenum name) {
    if (name == GL_RENDERER) return (const GLubyte *)"mock on llvmpipe";
    if (name == GL_VERSION) return (const GLubyte *)(getenv("MOCK_EGL_ES2") ? "OpenGL ES 2.0" : "OpenGL ES 3.0");
    return glGetString(name);
}

EXPORT void *eglGetProcAddress(const char *name) {
    if (!strcmp(name, "glGetString")) return get_string;
    void *address = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    return address ? address : wglGetProcAddress(name);
}

EXPORT const char *eglQueryString(void *display, int name) { return display ? "EGL_KHR_surfaceless_context" : ""; }
EXPORT void *eglCreateWindowSurface(void *display, void *config, HWND window, const int *wanted) { return device_of(window); }
EXPORT void *eglCreatePbufferSurface(void *display, void *config, const int *wanted) { return NULL; }
EXPORT int eglDestroyContext(void *display, void *context) { return wglDeleteContext(context); }
EXPORT int eglDestroySurface(void *display, void *surface) { return 1; }
EXPORT int eglGetConfigAttrib(void *display, void *config, int name, int *value) { return *value = 8; }
EXPORT int eglQueryContext(void *display, void *context, int name, int *value) { return *value = 1; }
EXPORT int eglQuerySurface(void *display, void *surface, int name, int *value) { return *value = 1; }
EXPORT void *eglGetDisplay(void *native) { return &hidden; }
EXPORT void *eglGetCurrentDisplay(void) { return &hidden; }
EXPORT void *eglGetCurrentContext(void) { return current; }
EXPORT void *eglGetCurrentSurface(int role) { return current_surface; }
EXPORT int eglTerminate(void *display) { return 1; }
EXPORT int eglSwapInterval(void *display, int interval) { return 1; }
EXPORT int eglBindAPI(int api) { return api == 0x30A0; }
EXPORT int eglQueryAPI(void) { return 0x30A0; }
EXPORT int eglGetError(void) { return 0x3001; }
