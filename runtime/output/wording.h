#pragma once

#include "base/wording.h"
