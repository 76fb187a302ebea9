-- The schema that the freight example fills, for PostgreSQL.

CREATE TABLE depots (
    code varchar(3) PRIMARY KEY,
    name varchar(60) NOT NULL,
    street varchar(80) NOT NULL,
    city varchar(40) NOT NULL,
    state char(2) NOT NULL,
    loading_bays smallint NOT NULL,
    manager_first_name varchar(40),
    manager_last_name varchar(40),
    time_zone varchar(40)
);

CREATE TABLE drivers (
    driver_number integer PRIMARY KEY,
    full_name varchar(80) NOT NULL,
    home_depot_code varchar(3) NOT NULL REFERENCES depots,
    license_class char(1) NOT NULL CHECK (license_class IN ('A', 'B', 'C')),
    license_expires_on date NOT NULL,
    hired_on date NOT NULL,
    dangerous_goods_certified boolean NOT NULL,
    mobile_phone varchar(20)
);

CREATE TABLE vehicles (
    fleet_number varchar(8) PRIMARY KEY,
    license_plate varchar(12) NOT NULL UNIQUE,
    depot_code varchar(3) NOT NULL REFERENCES depots,
    body_type varchar(20) NOT NULL CHECK (body_type IN ('tractor', 'straight_truck', 'refrigerated', 'van')),
    model_year smallint NOT NULL,
    gross_weight_kg integer NOT NULL,
    odometer_km integer NOT NULL,
    status varchar(12) NOT NULL CHECK (status IN ('available', 'in_workshop', 'retired')),
    telematics_id uuid
);

CREATE TYPE consignment_status AS ENUM ('booked', 'in_transit', 'delivered', 'cancelled');

CREATE TABLE consignments (
    tracking_number integer PRIMARY KEY,
    sender_name varchar(80) NOT NULL,
    origin_city varchar(40) NOT NULL,
    destination_city varchar(40) NOT NULL,
    driver_number integer REFERENCES drivers,
    fleet_number varchar(8) REFERENCES vehicles,
    booked_on date NOT NULL,
    dispatched_on date,
    weight_kg numeric(8,1) NOT NULL,
    distance_km numeric(6,1) NOT NULL,
    price numeric(10,2) NOT NULL,
    currency char(3) NOT NULL DEFAULT 'USD',
    status consignment_status NOT NULL,
    customer_reference varchar(30) CHECK (customer_reference = upper(customer_reference)),
    has_dangerous_goods boolean,
    instructions text
);

CREATE TABLE stops (
    stop_id bigint PRIMARY KEY,
    tracking_number integer NOT NULL REFERENCES consignments,
    stop_number smallint NOT NULL,
    purpose varchar(10) NOT NULL CHECK (purpose IN ('pickup', 'delivery')),
    city varchar(40) NOT NULL,
    arrived_at timestamp,
    minutes_on_site smallint NOT NULL,
    signature_url text,
    UNIQUE (tracking_number, stop_number)
);

CREATE TABLE fuel_purchases (
    receipt_number integer PRIMARY KEY,
    fleet_number varchar(8) NOT NULL REFERENCES vehicles,
    purchased_on date NOT NULL,
    fuel_type varchar(10) NOT NULL CHECK (fuel_type IN ('diesel', 'biodiesel', 'gasoline')),
    volume_liters numeric(7,2) NOT NULL,
    total_cost numeric(8,2) NOT NULL
);
