#version 100
#extension all : warn
#pragma STDGL invariant(all)
#define ADD(a, b) ((a) + (b))
#define ONE 1 /* a comment */
#define LONG \
  ADD(ONE, __LINE__)
#if defined(GL_ES) && (ONE << 2) % 3 == 1 || !defined X
#line 10 ONE
#elif ~0x1F ^ 017
#error no
#else
#undef ONE
#endif
#ifndef X
void main() { int n = LONG; } // 注释
#endif
