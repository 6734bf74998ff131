// A sanitizer has a heap of its own, and takes terabytes of address space.
#pragma once

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define THRONG_IS_SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define THRONG_IS_SANITIZED 1
#endif
#endif

#ifndef THRONG_IS_SANITIZED
#define THRONG_IS_SANITIZED 0
#endif
