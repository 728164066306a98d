#pragma once

#include "store/archive.hpp"
#include "store/counts.hpp"
#include "store/decisions.hpp"
#include "store/events.hpp"
#include "store/import.hpp"
#include "store/inventory.hpp"
#include "store/judge_text.hpp"
#include "store/repairs.hpp"
#include "store/retention.hpp"
#include "store/staging.hpp"
#include "store/writer.hpp"

// The plain values that history is made of. They are all that the other folders see of the store.
namespace detent::service {

using store::Alert, store::AlertId, store::AlertStatus, store::Closure;
using store::Archive, store::DeviceHistory, store::Imported, store::KeptExhibit;
using store::BatteryDay, store::BatteryFaults, store::FaultsByKind, store::KeptFinding;
using store::CommitError, store::StoreError;
using store::Decision, store::changed_fields, store::retirement_subject, store::subject_of;
using store::demo_maker, store::Device, store::Exhibit, store::KeyHistory, store::TableSize;
using store::Each, store::WholeResult, store::SourceHistory, store::Staging;
using store::EventsFrom;
using store::MergePreview, store::pack_judge, store::pack_kinds, store::unpack_kinds,
    store::without_suspects;
using store::Note, store::NoteId, store::NoteKind;
using store::Repair, store::RepairedPart, store::RepairRule;
using store::ResultFilter, store::Source, store::TestResult;
using store::Retention, store::retention_settings;
using store::Slot, store::SlotCounts, store::Span;

}  // namespace detent::service
