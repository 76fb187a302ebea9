-- The schema that the property example fills, for PostgreSQL.

CREATE TABLE landlords (
    id integer PRIMARY KEY,
    given_name text NOT NULL,
    family_name text NOT NULL,
    email text CHECK (email = lower(email)),
    phone text,
    postal_address text NOT NULL,
    commission_percent numeric(4,1) NOT NULL,
    lives_abroad boolean NOT NULL,
    created_on date NOT NULL,
    vat_number text
);

CREATE TYPE unit_kind AS ENUM ('flat', 'house', 'bungalow', 'studio');

CREATE TABLE units (
    id integer PRIMARY KEY,
    landlord_id integer NOT NULL REFERENCES landlords,
    reference varchar(10) NOT NULL UNIQUE CHECK (reference = upper(reference)),
    street_address text NOT NULL,
    city text NOT NULL,
    postcode varchar(8) NOT NULL CHECK (postcode = upper(postcode)),
    kind unit_kind NOT NULL,
    bedrooms smallint NOT NULL,
    floor_area_m2 numeric(6,1),
    energy_rating char(1) CHECK (energy_rating IN ('A', 'B', 'C', 'D', 'E', 'F', 'G')),
    gas_certificate_expires_on date,
    furnished boolean,
    country_code char(2) NOT NULL DEFAULT 'GB'
);

CREATE TABLE tenants (
    id integer PRIMARY KEY,
    given_name text NOT NULL,
    family_name text NOT NULL,
    date_of_birth date,
    email text CHECK (email = lower(email)),
    phone text,
    portal_last_login_at timestamptz
);

CREATE TABLE leases (
    id integer PRIMARY KEY,
    unit_id integer NOT NULL REFERENCES units,
    tenant_id integer NOT NULL REFERENCES tenants,
    starts_on date NOT NULL,
    ends_on date,
    rent_amount numeric(10,2) NOT NULL,
    rent_period text NOT NULL CHECK (rent_period IN ('weekly', 'monthly', 'quarterly')),
    deposit_amount numeric(10,2) NOT NULL,
    pets_allowed boolean NOT NULL,
    status text NOT NULL CHECK (status IN ('active', 'notice_given', 'ended')),
    next_rent_review_on date,
    CHECK (ends_on > starts_on)
);

CREATE TABLE rent_payments (
    id bigint PRIMARY KEY,
    receipt_number integer NOT NULL UNIQUE,
    lease_id integer NOT NULL REFERENCES leases,
    paid_on date NOT NULL,
    amount_pence integer NOT NULL CHECK (amount_pence > 0),
    method text NOT NULL CHECK (method IN ('standing_order', 'direct_debit', 'cheque', 'cash', 'card')),
    bank_reference text
);

CREATE TABLE repairs (
    id integer PRIMARY KEY,
    unit_id integer NOT NULL REFERENCES units,
    trade text,
    description text NOT NULL,
    priority text NOT NULL CHECK (priority IN ('emergency', 'urgent', 'routine')),
    reported_on date NOT NULL,
    completed_on date,
    final_cost numeric(10,2)
);
