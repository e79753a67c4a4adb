// Standard C has no M_PI.
#pragma once

#define PI 3.14159265358979323846
