// As much of oneTBB as matches use, for a worker, which has one thread.
#pragma once

#include <functional>
#include <memory>

namespace tbb {

template <class Value>
class enumerable_thread_specific {
 public:
  explicit enumerable_thread_specific(std::function<Value()> make) : make_(std::move(make)) {}

  Value& local() {
    if (!value_) value_.reset(new Value(make_()));
    return *value_;
  }

 private:
  std::function<Value()> make_;
  std::unique_ptr<Value> value_;
};

}  // namespace tbb
