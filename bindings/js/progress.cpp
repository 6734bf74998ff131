// JavaScript cannot make a function pointer, so a bake reports to this one, which the loader supplies.
#include <throng/throng.h>

extern "C" {

bool throng_js_report(void* context, uint64_t done, uint64_t total);

THRONG_API throng_progress throng_js_progress() { return throng_js_report; }
}
