// Programs include this name out of habit; all that it offers comes with the runtime's header.
#pragma once
#include "cuda_runtime.h"
