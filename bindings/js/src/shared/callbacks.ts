// The two calls that run the user's code: a step with a contact hook, and a query with a collector.
import { checkFunction } from '../common/mistakes.js';
import * as c from './generated/calls.js';
import * as r from './generated/records.js';
import type { ContactEdit, Hit, ProbeInit, QueryOptions } from './generated/types.js';
import { raw } from './instance.js';
import { frame, put, u32, visiting } from './marshal.js';
import type { WorldBase } from './world-base.js';

/** It may edit the contact, and returns false to drop it. It may ask questions of the world, but not change it. */
export type ContactHook = ((contact: ContactEdit) => boolean) | ((contact: ContactEdit) => void);

export interface Collector {
  /** Hits beyond it are not offered. It starts at 1. */
  maxFraction: number;
  /** Whether to stop at the first hit that is accepted. */
  earlyOut: boolean;
}

/** It may change the collector, and returns false to refuse the hit. */
export type HitVisitor = ((hit: Hit, collector: Collector) => boolean) | ((hit: Hit, collector: Collector) => void);

function editContact(hook: ContactHook, at: number): boolean {
  const contact = r.contact_edit.read(at);
  contact.points.length = contact.separations.length = contact.pointCount;
  if (hook(contact) === false) return false;
  const { separations, normal, staticFriction, dynamicFriction, restitution, surfaceVelocity } = contact;
  r.contact_edit.write(at, { separations, normal, staticFriction, dynamicFriction, restitution, surfaceVelocity }, 'contact');
  return true;
}

export function stepWithHook(world: WorldBase, timeStep: number, hook: ContactHook): void {
  visiting((at) => editContact(hook, at), true, () => { c.world_step(world, timeStep); });
}

export function collect(world: WorldBase, probe: ProbeInit, visit: HitVisitor, options: QueryOptions): number {
  checkFunction(visit, 'visit');
  return frame(world, () => {
    const collector: Collector = { maxFraction: 1, earlyOut: false };
    const at = put(r.collector, collector, 'collector');
    u32.set(at + r.collector_wiring.add_hit, raw.address_of_add_hit());
    const offer = (hit: number): boolean => {
      const isAccepted = visit(r.hit.read(hit), collector) !== false;
      r.collector.write(at, collector, 'collector');
      return isAccepted;
    };
    visiting(offer, false, () => {
      c.checked(raw.world_query_collect(r.world.lower(world, 'the world'), put(r.probe, probe, 'probe'),
        put(r.query_def, options, 'options'), at));
    });
    return (r.collector.read(at) as { hitCount: number }).hitCount;
  });
}
