#pragma once

#include "common/drawing/edit.hpp"

// Where things are once a stage has moved the cells under them.
namespace hanji {

Point followed(Point place, const Stage& stage);

/// It stretches with rows and columns, and otherwise moves only if both of its corners do.
Rect followed(Rect area, const Stage& stage);

/// Makes a command that was meant for the canvas beneath the stage do the same on top of it.
void follow(Command& command, const Stage& stage);

}  // namespace hanji
