// How long a drive takes in the traffic of this moment.
import { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import type { Entry } from '../../../core/ports/connections.ts';
import { SECOND_MS } from '../../../core/units.ts';
import { requiredSecret } from '../../entry.ts';
import { callApi } from '../api.ts';

export interface Drive {
  durationMs: number;
  meters: number;
}

/** `from` and `to` are addresses, or "latitude,longitude". */
export type Router = (from: string, to: string, signal: AbortSignal) => Promise<Drive>;
type Account = Entry<{ baseUrl?: string }>;

interface Point {
  lat: number;
  lon: number;
}

function pointOf(place: string): Point | null {
  const [, lat, lon] = /^\s*(-?\d+\.\d+)\s*,\s*(-?\d+\.\d+)\s*$/.exec(place) ?? [];
  return lat ? { lat: Number(lat), lon: Number(lon) } : null;
}

const noRoute = (): Failure => new Failure('No route by car was found. Give a fuller address.');

// Google leaves out a list that is empty and a number that is 0.
const googleRoutes = z.object({
  routes: z.array(z.object({ duration: z.string().regex(/^[\d.]+s$/), distanceMeters: z.number().default(0) })).default([]),
});

export function google(account: Account): Router {
  const waypoint = (place: string): object => {
    const point = pointOf(place);
    return point ? { location: { latLng: { latitude: point.lat, longitude: point.lon } } } : { address: place };
  };
  return async (from, to, signal) => {
    const key = await requiredSecret(account, 'apiKey');
    const {
      routes: [route],
    } = await callApi({
      baseUrl: account.config.baseUrl ?? 'https://routes.googleapis.com',
      path: '/directions/v2:computeRoutes',
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-goog-api-key': key, 'x-goog-fieldmask': 'routes.duration,routes.distanceMeters' },
      body: JSON.stringify({ origin: waypoint(from), destination: waypoint(to), travelMode: 'DRIVE', routingPreference: 'TRAFFIC_AWARE' }),
      key,
      signal,
      expects: googleRoutes,
    });
    if (!route) throw noRoute();
    return { durationMs: parseFloat(route.duration) * SECOND_MS, meters: route.distanceMeters };
  };
}

const tomTomPlaces = z.object({ results: z.array(z.object({ position: z.object({ lat: z.number(), lon: z.number() }) })) });
const tomTomRoutes = z.object({
  routes: z.array(z.object({ summary: z.object({ travelTimeInSeconds: z.number(), lengthInMeters: z.number() }) })),
});
const MAX_KNOWN_PLACES = 200;

export function tomtom(account: Account): Router {
  // TomTom routes between points only. Each address is looked up once, since lookups count against the quota.
  const known = new Map<string, Point>();
  return async (from, to, signal) => {
    const key = await requiredSecret(account, 'apiKey');
    const service = { baseUrl: account.config.baseUrl ?? 'https://api.tomtom.com', key, signal };

    async function locate(place: string, near?: Point): Promise<Point> {
      const id = JSON.stringify([place, near]);
      const point = pointOf(place) ?? known.get(id);
      if (point) return point;
      const query = { key, limit: '1', lat: near?.lat.toString(), lon: near?.lon.toString() };
      const {
        results: [found],
      } = await callApi({ ...service, path: `/search/2/search/${encodeURIComponent(place)}.json`, query, expects: tomTomPlaces });
      if (!found) throw new Failure(`TomTom does not know ${near ? 'the destination' : 'the place to start from'}. Give a fuller address.`);
      if (known.size >= MAX_KNOWN_PLACES) known.clear();
      known.set(id, found.position);
      return found.position;
    }

    const start = await locate(from);
    const end = await locate(to, start);
    const path = `/routing/1/calculateRoute/${start.lat},${start.lon}:${end.lat},${end.lon}/json`;
    const query = { key, traffic: 'true', travelMode: 'car', routeRepresentation: 'summaryOnly' };
    const {
      routes: [route],
    } = await callApi({ ...service, path, query, expects: tomTomRoutes });
    if (!route) throw noRoute();
    return { durationMs: route.summary.travelTimeInSeconds * SECOND_MS, meters: route.summary.lengthInMeters };
  };
}
