#pragma once

#include <functional>

#include "abax/lab/game.hpp"

namespace abax::web {

// Serves the workbench on the loopback address until the process ends. Port 0 takes any free one.
void serve(int port, const EngineRequest& engine, const std::function<void(int port)>& on_ready);

}  // namespace abax::web
