/* `lanecheck check`: variants against the reference, and the reference against golden files. */
#pragma once

#include "../session/session.h"
#include "../result/verdict.h"

verdict_list check_session(const struct session *session);
