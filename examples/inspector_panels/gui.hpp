#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

// The least of an ImGui back end: mouse, text, Enter and Backspace. A real game uses the one that it already has.

void start_gui(SDL_Renderer* renderer);
/// Takes SDL's events. False once the window is closed.
bool begin_gui_frame(SDL_Renderer* renderer);
void end_gui_frame(SDL_Renderer* renderer);
