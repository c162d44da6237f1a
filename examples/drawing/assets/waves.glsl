#pragma once

float wave(float along, float seconds) {
    return sin(along * 18.0 + seconds * 3.0);
}
